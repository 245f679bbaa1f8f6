import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import t from 'tap';

const SRC = fileURLToPath(new URL('../src', import.meta.url));
const ORDER = 'api model html documents config store spiders thinkers engine features app'.split(' ');

const nameOf = (file) => relative(SRC, file).split(sep).join('/');

/** Each import of a file in `src` by another, types and `import()` included. */
function imports() {
  const files = readdirSync(SRC, { recursive: true }).filter((name) => name.endsWith('.ts'));
  return files.flatMap((name) => {
    const file = join(SRC, name);
    const paths = readFileSync(file, 'utf8').matchAll(/(?:from |import\(?\s*)'(\.[^']*)'/g);
    return Array.from(paths, ([, path]) => [nameOf(file), nameOf(join(dirname(file), path))]);
  });
}

const rankOf = (name) => (name.startsWith('index.') ? ORDER.length : ORDER.indexOf(name.split('/')[0]));
const featureOf = (name) => /^features\/(\w+)\//.exec(name)?.[1];

t.test('src has eleven folders, whose imports run leftwards', async (t) => {
  t.strictSame(readdirSync(SRC).sort(), [...ORDER, 'index.ts'].sort());
  t.ok(imports().length > 1000);
  t.strictSame(
    imports().filter(([from, to]) => rankOf(to) > rankOf(from)),
    [],
  );
});

t.test('a feature is imported only by its line in the list of features', async (t) => {
  const entering = imports().filter(([from, to]) => featureOf(to) && featureOf(to) !== featureOf(from));
  t.strictSame(
    entering,
    readdirSync(join(SRC, 'features')).map((name) => ['app/features.ts', `features/${name}/index.js`]),
  );
});
