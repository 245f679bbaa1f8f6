// Node takes about a millisecond to load each module, and a crawl starts with hundreds, on four threads. So our own
// code is joined into a few files. Libraries stay in node_modules, where a user's update reaches them.
import { rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { API, commands, plugins, threads } from './entries.js';
import { writeCodeHashes } from './hashCode.js';

const OPTIONS = { outdir: 'build/bundle', bundle: true, sourcemap: true, logLevel: 'warning' };
const FOR_NODE = { ...OPTIONS, platform: 'node', format: 'esm', target: 'node20.19', packages: 'external' };

process.chdir(fileURLToPath(new URL('../..', import.meta.url)));
rmSync(OPTIONS.outdir, { recursive: true, force: true });

/** Plugins import the API on the main thread and on the thinkers, and must meet the same classes there. */
const sharesWithPlugins = ([name]) => name === 'thinkers';
const named = (entries, nameOf) => entries.map(([name, file]) => ({ in: file, out: nameOf(name) }));
const asThread = (name) => `threads/${name}`;

await Promise.all([
  build({
    ...FOR_NODE,
    entryPoints: [
      { in: API, out: 'index' },
      { in: 'src/app/cli/main.ts', out: 'jspider' },
      { in: 'src/app/tool/main.ts', out: 'jspider-tool' },
      ...named(threads().filter(sharesWithPlugins), asThread),
      ...named(plugins(), (name) => `plugins/${name}`),
      ...named(commands(), (name) => `commands/${name}`),
    ],
    splitting: true,
    chunkNames: 'chunks/[name]-[hash]',
  }),
  ...named(
    threads().filter((thread) => !sharesWithPlugins(thread)),
    asThread,
  ).map((entry) =>
    build({ ...FOR_NODE, entryPoints: [entry], splitting: true, chunkNames: `${entry.out}/[name]-[hash]` }),
  ),
  build({ ...OPTIONS, entryPoints: { report: 'src/app/report/client/main.ts' }, format: 'esm', sourcemap: false }),
]);
await writeCodeHashes();
