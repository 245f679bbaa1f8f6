// Hashes the code that makes a crawl's results, so that a refresh reads again what other code has read. It follows
// imports, so no list of files can go stale, and it counts no path, so every machine gets the same hashes.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { API, plugins, threads } from './entries.js';

/** Git may check a file out with either line ending. */
const contentOf = (file) =>
  file.endsWith('.wasm') ? readFileSync(file, 'base64') : readFileSync(file, 'utf8').replaceAll('\r\n', '\n');

const hash = (value) => createHash('sha256').update(JSON.stringify(value)).digest('base64url').slice(0, 22);

function libraryVersions() {
  const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'));
  return Object.entries(packages).flatMap(([place, { version, dev }]) => (place && !dev ? `${place}@${version}` : []));
}

/** Writes what src/config/components/codeHashes.ts reads. The working folder is the package's. */
export async function writeCodeHashes() {
  const engine = [API, ...threads().map(([, file]) => file)];
  const modules = readdirSync('build/wasm').map((name) => `build/wasm/${name}`);
  const { metafile } = await build({
    entryPoints: [...engine, ...plugins().map(([, file]) => file)],
    absWorkingDir: process.cwd(),
    outdir: 'build',
    write: false,
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    metafile: true,
  });
  const codeFrom = (entries) => {
    const files = new Set(entries);
    for (const file of files) {
      // What a plugin takes from the API counts as the engine's.
      for (const { path, external } of metafile.inputs[file].imports) if (!external && path !== API) files.add(path);
    }
    return [...files].sort().map(contentOf);
  };
  const hashes = {
    engine: hash([codeFrom(engine), modules.sort().map(contentOf), libraryVersions()]),
    plugins: Object.fromEntries(plugins().map(([name, file]) => [name, hash(codeFrom([file]))])),
  };
  writeFileSync('build/bundle/hashes.json', JSON.stringify(hashes));
}
