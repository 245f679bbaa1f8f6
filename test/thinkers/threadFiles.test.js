import { createRequire } from 'node:module';
import { isModuleNamespaceObject } from 'node:util/types';
import t from 'tap';
import { threadFile } from '../../build/src/model/packageFile.js';

t.test('piscina requires no ES module, which would abort Node 20 if the thread were ended meanwhile', async (t) => {
  for (const name of ['spiders', 'thinkers']) {
    const entry = createRequire(import.meta.url)(threadFile(name));
    t.strictSame([isModuleNamespaceObject(entry), typeof entry.default], [false, 'function'], name);
  }
});
