import { readFileSync } from 'node:fs';
import t from 'tap';
import { exportedValues, surface } from './surface.js';

const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');

await t.test('the public names are those of surface.txt', async (t) => {
  const [pinned, actual] = [read('surface.txt').trim().split(/\r?\n/), await surface()];
  t.strictSame(
    pinned.filter((name) => !actual.includes(name)),
    [],
    'what the manual shows must stay',
  );
  t.strictSame(
    // Types and their members are capitalised, and are a promise only once the manual shows them.
    actual.filter((name) => !/^[A-Z]/.test(name) && !pinned.includes(name)),
    [],
    'a new name is a promise: document it, then list it',
  );
});

await t.test('every export is documented', async (t) => {
  const manual = read('../../../docs/library.md');
  t.strictSame(
    exportedValues.filter((name) => !new RegExp(`\`(new )?${name}\\b`).test(manual)),
    [],
  );
});
