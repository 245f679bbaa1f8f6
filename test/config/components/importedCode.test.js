import { appendFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import t from 'tap';
import { loadPlugin } from '../../../build/src/config/components/loadComponent.js';
import { digest } from '../../../build/src/config/digest.js';
import { describeComponent } from '../../../build/src/config/fingerprints.js';
import { folder } from '../../support/site.js';
import { spec } from '../support.js';

const IMPORTED = {
  'static.mjs': `export * from './deep/er.mjs'; import './main.mjs';`,
  'deep/er.mjs': `import data from '../../data.json' with { type: 'json' };`,
  'data.json': '{}',
  'with space.mjs': '',
  'dynamic.mjs': '',
  'old.cjs': `require('./bare'); require("./folder"); require('./kit');`,
  'bare.js': '',
  'folder/index.js': '',
  'kit/start.js': '',
  'typed.ts': `import { a } from './spelled.js'; import b from './unspelled'; import type { C } from './types.js';`,
  'spelled.ts': '',
  'unspelled.ts': '',
  'required.cjs': '',
  'mapped.mjs': '',
  'linked/index.js': '',
};
const OTHERS = { 'types.ts': '', 'unused.mjs': '', 'node_modules/installed/index.js': '' };

function project(t) {
  const root = folder(t, {
    ...IMPORTED,
    ...OTHERS,
    'package.json': JSON.stringify({ imports: { '#mapped': './mapped.mjs' } }),
    'kit/package.json': JSON.stringify({ main: 'start.js' }),
    'main.mjs': `import './static.mjs'; import './with%20space.mjs'; import './old.cjs'; import './typed.ts';
      import '#mapped'; import 'installed'; import 'linked'; import 'node:fs'; import './missing.mjs';
      await import('./dynamic.mjs'); createRequire(import.meta.url)('./required.cjs');`,
  });
  symlinkSync('../linked', join(root, 'node_modules/linked'));
  return { root, fingerprint: () => digest(describeComponent(spec('main.mjs', {}, root))) };
}

t.test('an edit to any local module that is imported changes the fingerprint, and its place does not', async (t) => {
  const { root, fingerprint } = project(t);
  t.equal(fingerprint(), project(t).fingerprint());
  const counted = Object.keys({ ...IMPORTED, ...OTHERS }).filter((name) => {
    const before = fingerprint();
    appendFileSync(join(root, name), '\n');
    return fingerprint() !== before;
  });
  t.strictSame(counted, Object.keys(IMPORTED));
});

t.test("a plugin's fingerprint is that of its one file, unless it imports a local module", async (t) => {
  const alone = `import 'node:fs'; export default { name: 'alone' };`;
  const root = folder(t, { 'alone.mjs': alone, 'helped.mjs': `export { default } from './alone.mjs';` });
  const fingerprint = async (name) => (await loadPlugin(spec(name, {}, root))).fingerprint;
  t.equal(await fingerprint('alone.mjs'), digest([alone, []]));
  const before = await fingerprint('helped.mjs');
  appendFileSync(join(root, 'alone.mjs'), '\n');
  t.not(await fingerprint('helped.mjs'), before);
});
