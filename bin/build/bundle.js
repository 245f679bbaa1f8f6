// Node takes about a millisecond to load each module, and a crawl starts with hundreds, on four threads. So each thread
// gets our own code as one file, in which a module runs when it is first imported. That file is CommonJS, since only
// there can a library wait until then too. Libraries stay in node_modules, where a user's update reaches them.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { API, commands, plugins, threads } from './entries.js';
import { writeCodeHashes } from './hashCode.js';

const OUT = 'build/bundle';
const FOR_NODE = { bundle: true, sourcemap: true, platform: 'node', target: 'node20.19', packages: 'external' };
/** A shipped plugin imports the API as any other does. */
const SHARED_API = { path: '../index.js', external: true };
const IMPORT_META = `const importMeta = {
  url: require('node:url').pathToFileURL(__filename).href,
  resolve: (name) => require('node:url').pathToFileURL(require.resolve(name)).href,
};`;

/** Writes the ES module by which an entry is imported. */
async function writeEntry(bundle, [name, file]) {
  const { metafile } = await build({ entryPoints: [file], format: 'esm', write: false, metafile: true });
  const [{ exports }] = Object.values(metafile.outputs);
  const lines = [
    "import { createRequire } from 'node:module';",
    `const entry = createRequire(import.meta.url)('./${bundle}.cjs')['${name}']();`,
    ...exports.map((one) =>
      one === 'default' ? 'export default entry.default;' : `export const ${one} = entry.${one};`,
    ),
  ];
  writeFileSync(`${OUT}/${name}.js`, `${lines.join('\n')}\n`);
}

/** CommonJS, since piscina requires it, and Node 20 aborts the process if a thread is ended while it requires an ES module. */
function writeThreadEntry(bundle, [name]) {
  mkdirSync(dirname(`${OUT}/${name}`), { recursive: true });
  writeFileSync(`${OUT}/${name}.cjs`, `module.exports = require('../${bundle}.cjs')['${name}']();\n`);
}

async function writeBundle(bundle, entries) {
  const loaders = entries.map(([name, file]) => `exports['${name}'] = () => require('./${file}');`);
  await build({
    ...FOR_NODE,
    stdin: { contents: loaders.join('\n'), resolveDir: '.' },
    outfile: `${OUT}/${bundle}.cjs`,
    banner: { js: `'use strict';\n${IMPORT_META}` },
    define: { 'import.meta': 'importMeta' },
  });
  await Promise.all(
    entries.map((entry) => (entry[0].startsWith('threads/') ? writeThreadEntry : writeEntry)(bundle, entry)),
  );
}

process.chdir(fileURLToPath(new URL('../..', import.meta.url)));
rmSync(OUT, { recursive: true, force: true });

const inFolder = (folder, entries) => entries.map(([name, file]) => [`${folder}/${name}`, file]);
/** Plugins import the API on the main thread and on the thinkers, and must meet the same classes there. */
const sharesWithPlugins = ([name]) => name === 'thinkers';

await Promise.all([
  writeBundle('core', [
    ['index', API],
    ['jspider', 'src/app/cli/main.ts'],
    ['jspider-tool', 'src/app/tool/main.ts'],
    ...inFolder('threads', threads().filter(sharesWithPlugins)),
  ]),
  build({
    ...FOR_NODE,
    entryPoints: [...inFolder('plugins', plugins()), ...inFolder('commands', commands())].map(([out, file]) => ({
      in: file,
      out,
    })),
    outdir: OUT,
    format: 'esm',
    splitting: true,
    chunkNames: 'chunks/[name]-[hash]',
    plugins: [{ name: 'api', setup: ({ onResolve }) => onResolve({ filter: /\/src\/index\.js$/ }, () => SHARED_API) }],
  }),
  ...threads()
    .filter((thread) => !sharesWithPlugins(thread))
    .map((thread) => writeBundle(thread[0], inFolder('threads', [thread]))),
  build({ entryPoints: { report: 'src/app/report/client/main.ts' }, outdir: OUT, bundle: true, format: 'esm' }),
]);
await writeCodeHashes();
