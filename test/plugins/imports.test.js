import { readdirSync, readFileSync } from 'node:fs';
import t from 'tap';

const PLUGINS = new URL('../../plugins/', import.meta.url);
const API = new URL('../src/index.js', PLUGINS).href;

// A plugin's `lookup.ts` is its one door for other plugins. `checking` and `frames` are shared by two jobs each, and
// filewriter lends velocity some code.
const isOffered = (target) =>
  target.startsWith(PLUGINS.href) &&
  /^(\w+\/lookup|filewriter\/(placeFile|LogFile)|(checking|frames|warc)\/.+)\.js$/.test(
    target.slice(PLUGINS.href.length),
  );

t.test('a shipped plugin imports only its own files, packages, the public API and what another offers', async (t) => {
  const imports = readdirSync(PLUGINS, { recursive: true })
    .filter((name) => name.endsWith('.ts'))
    .flatMap((name) => {
      const file = new URL(name, PLUGINS);
      const own = new URL(`${name.split(/[\\/]/)[0]}/`, PLUGINS).href;
      const found = readFileSync(file, 'utf8').matchAll(/(?:from |import\()'(\.[^']*)'/g);
      return [...found].map(([, path]) => ({ name, own, target: new URL(path, file).href }));
    });
  t.ok(imports.some(({ target }) => target === API));
  t.strictSame(
    imports.filter(({ own, target }) => target !== API && !target.startsWith(own) && !isOffered(target)),
    [],
  );
});
