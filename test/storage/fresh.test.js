import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import t from 'tap';
import { defines, exported, jspider } from '../support/cli.js';
import { folder, serve } from '../support/site.js';

const inMemory = defines({ 'jspider.storage.provider': 'memory' });
const { url } = await serve(t, { '/': 'home' });

await t.test('with memory storage, only --fresh removes an older stored crawl', async (t) => {
  const out = folder(t);
  t.match(await jspider([url, '--out', out]), { code: 0 });
  t.match(await jspider([url, '--out', out, ...inMemory]), { code: 0 });
  t.equal((await exported('resources', out)).length, 1);
  t.match(await jspider([url, '--out', out, '--fresh', ...inMemory]), { code: 0 });
  t.notMatch(readdirSync(out).join(), 'crawl.sqlite');
  t.match(await jspider(['export', 'resources', '--out', out]), { code: 2, stderr: /holds no stored crawl/ });
});

await t.test('it leaves a file of that name that jspider did not write', async (t) => {
  const out = folder(t, { 'crawl.sqlite': 'my own notes' });
  t.match(await jspider([url, '--out', out, '--fresh', ...inMemory]), { code: 0 });
  t.equal(readFileSync(join(out, 'crawl.sqlite'), 'utf8'), 'my own notes');
});
