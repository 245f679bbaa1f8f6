// Compiles each NAME/assembly/index.ts under src to build/wasm/NAME.wasm, unless that is newer than the sources.
import { readdirSync, statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const OPTIONS = [
  ...'-O3 --runtime stub --enable simd --noAssert --uncheckedBehavior always --use abort='.split(' '),
  // It takes a function that passes vectors between files for one that JavaScript calls.
  ...['--disableWarning', '112'],
];
const SOURCE = /(?:^|\/)(?:assembly\/|codes\.ts$|Name\.ts$)/;

process.chdir(fileURLToPath(new URL('../..', import.meta.url)));
const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const sources = readdirSync('src', { recursive: true })
  .map((path) => `src/${path.replaceAll('\\', '/')}`)
  .filter((path) => SOURCE.test(path));
const newest = Math.max(...[...sources, 'package-lock.json'].map(changedAt));

for (const entry of sources.filter((path) => path.endsWith('/assembly/index.ts'))) {
  const output = `build/wasm/${entry.split('/').at(-3)}.wasm`;
  if (changedAt(output) > newest) continue;
  const { main } = await import('assemblyscript/asc');
  const { error } = await main([entry, '--outFile', output, ...OPTIONS], { stderr: process.stderr });
  if (error) throw error;
}
