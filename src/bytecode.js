// Parsing is a quarter of a short crawl's work. So each bundle is stored with its bytecode, and a small loader hands
// both to V8. Another version of Node refuses the bytecode, and compiles the source as usual.
import { readFileSync, writeFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { parse } from 'es-module-lexer';

/** A script has no `import()`, so the loader lends its own. The name is as long, which keeps the source map true. */
const IMPORT = '$mport';
export const BANNER = `var ${IMPORT} = module.import ?? ((specifier) => import(specifier));`;

const wrap = (source) => `(function (module, exports, require, __dirname) {${source}\n})`;

const loaderOf = (name) => `const { readFileSync } = require('node:fs');
const filename = require.resolve('./${name}.source.cjs');
// Only \`require\` reads a source map.
if (process.sourceMapsEnabled) module.exports = require(filename);
else {
  const cachedData = readFileSync(\`\${__dirname}/${name}.bytecode\`);
  const script = new (require('node:vm').Script)((${wrap})(readFileSync(filename, 'utf8')), { filename, cachedData });
  module.import = (specifier) => import(specifier);
  script.runInThisContext()(module, exports, require, __dirname);
}
`;

function withLentImport(source) {
  const characters = source.split('');
  for (const { type, importStart } of parse(source)[0]) {
    if (type === 'dynamic' && importStart > BANNER.length) characters.splice(importStart, IMPORT.length, ...IMPORT);
  }
  return characters.join('');
}

/** Turns `folder/name.source.cjs`, which begins with the banner, into the module `folder/name.cjs`. */
export function addBytecode(folder, name) {
  const file = `${folder}/${name}.source.cjs`;
  const source = withLentImport(readFileSync(file, 'utf8'));
  writeFileSync(file, source);
  // Every function is compiled now. The flag is put back first, since bytecode names the flags that it is good for.
  setFlagsFromString('--no-lazy');
  const script = new Script(wrap(source));
  setFlagsFromString('--lazy');
  writeFileSync(`${folder}/${name}.bytecode`, script.createCachedData());
  writeFileSync(`${folder}/${name}.cjs`, loaderOf(name));
}
