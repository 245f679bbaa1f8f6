// Node takes about a millisecond to load each module, and a crawl starts with hundreds, on four threads. So each
// thread's code is joined into one file, in which a module still runs only when it is first imported.
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, posix, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { addBytecode, BANNER } from './bytecode.js';
import { writeCodeHashes } from './hashCode.js';

/** They share a file, since plugins import `index` on the main thread and on the thinkers, and must meet its classes. */
const ENTRIES = ['index', 'cli/main', 'tool/main', 'thinkers/worker'];
/** The libraries that every crawl loads, but for those that look for files of their own. */
const INLINED = ['commander', 'convict', 'eventemitter3', 'fastest-levenshtein', 'properties-file', 'undici'];

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

/** A module finds its neighbours from its own place, and a thread starts from its bundle. */
function relocated(path) {
  const place = relative('.', path).replaceAll(sep, '/').replace(/ts$/, 'js');
  return readFileSync(path, 'utf8')
    .replace('const require = createRequire(import.meta.url);', '')
    .replace(/'\.\.\/(\w+)\/worker\.js'/g, "'../../bundle/$1.cjs'")
    .replaceAll('import.meta.url', `require('node:url').pathToFileURL(\`\${__dirname}/../${place}\`).href`);
}

async function bundle(name, contents) {
  const relocate = ({ onLoad }) =>
    onLoad({ filter: /\.ts$/ }, ({ path }) => ({ contents: relocated(path), loader: 'ts' }));
  const { metafile } = await build({
    stdin: { contents, resolveDir: 'src' },
    outfile: `build/bundle/${name}.source.cjs`,
    banner: { js: BANNER },
    bundle: true,
    platform: 'node',
    target: 'node20.19',
    external: Object.keys(dependencies).filter((library) => !INLINED.includes(library)),
    sourcemap: true,
    sourcesContent: false,
    minifyWhitespace: true,
    lineLimit: 200,
    metafile: true,
    plugins: [{ name: 'relocate', setup: relocate }],
  });
  addBytecode('build/bundle', name);
  return Object.keys(metafile.inputs);
}

/** Replaces the compiler's file, so that every path to it stays good. */
async function reExport(entry) {
  const file = `build/src/${entry}.js`;
  const { metafile } = await build({ entryPoints: [`src/${entry}.ts`], format: 'esm', write: false, metafile: true });
  const names = Object.values(metafile.outputs)[0].exports.join(', ');
  const main = posix.relative(posix.dirname(file), 'build/bundle/main.cjs');
  const exported = `export const { ${names} } = createRequire(import.meta.url)('${main}')['${entry}']();`;
  writeFileSync(file, `import { createRequire } from 'node:module';\n${exported}\n`);
  rmSync(`${file}.map`, { force: true });
}

function licenceOf(folder) {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  return `${posix.basename(folder)}\n\n${readFileSync(join(folder, file), 'utf8')}`;
}

const inputs = await Promise.all([
  bundle('main', ENTRIES.map((entry) => `exports['${entry}'] = () => require('./${entry}.ts');`).join('\n')),
  // undici looks at this global, which makes Node load a second undici of its own.
  bundle('spiders', "delete globalThis.Headers; module.exports = require('./spiders/worker.ts');"),
  bundle('scanner', "export { default } from './thinkers/worker.ts';"),
  bundle('commit', "import './commit/worker.ts';"),
]);
await Promise.all(ENTRIES.filter((entry) => !entry.endsWith('worker')).map(reExport));
await writeCodeHashes();
writeFileSync(
  'build/bundle/thinkers.cjs',
  `const { plugins } = require('node:worker_threads').workerData;
module.exports = plugins.length > 0 ? require('./main.cjs')['thinkers/worker']() : require('./scanner.cjs');\n`,
);
const libraries = new Set(inputs.flat().flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
writeFileSync('build/bundle/LICENSES.txt', [...libraries].map(licenceOf).join('\n\n'));
