import { readFileSync } from 'node:fs';
import t from 'tap';
import { Document } from '../../../build/src/html/links/Document.js';

t.test('the examples of docs/web.md resolve as shown', async (t) => {
  const page = readFileSync(new URL('../../../docs/web.md', import.meta.url), 'utf8');
  const [, url, table] = /^\| On `(.+?)`.*?\n(.+?)\n\n/ms.exec(page);
  const examples = [...table.matchAll(/^\| `(.+)` \| `(.+)` \|$/gm)];
  t.ok(examples.length > 0);
  for (const [, href, requested] of examples) {
    const { links } = new Document({ url, body: Buffer.from(`<a href="${href}">`), mime: 'text/html' }).scan();
    t.equal([...links][0].url, requested);
  }
});
