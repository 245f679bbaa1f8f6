import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import t from 'tap';
import { failureMessage } from '../../build/src/api/errors.js';
import { SqliteStorage } from '../../build/src/store/storage/sqlite/SqliteStorage.js';
import { defines, exported, jspider } from '../support/cli.js';
import { crawl, tree } from '../support/crawl.js';
import { folder, serve } from '../support/site.js';

const inMemory = defines({ 'jspider.storage.provider': 'memory' });
const { url } = await serve(t, { '/': 'home' });

let pages = 200;
const site = await serve(t, (target) => tree(pages)(target));
const writer = { name: 'writer', finish: ({ output }) => output.write('made/ours.txt', 'ours') };
const run = (outDir, options) => crawl(t, site.url, { outDir, plugins: [writer], ...options });
const whole = folder(t, { 'mine.txt': 'mine' });
await run(whole);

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

/** A copy of the crawled folder, with one file's bytes changed. */
function spoiled(t, name, spoil) {
  const out = folder(t);
  cpSync(whole, out, { recursive: true });
  writeFileSync(join(out, name), spoil(readFileSync(join(out, name))));
  return out;
}
const replacing = (pattern, text) => (bytes) => Buffer.from(bytes.toString('latin1').replace(pattern, text), 'latin1');
const told = (outDir) => run(outDir).then(({ errors }) => errors[0], failureMessage);

await t.test('damage of each kind is told as that, and --fresh gets over it', async (t) => {
  const kinds = {
    'cut short': (bytes) => bytes.subarray(0, bytes.length / 2),
    'unreadable JSON': replacing(/"fetchedAt"/g, '#fetchedAt#'),
    'no header': (bytes) => bytes.fill('garbage', 0, 100),
    'no application id': (bytes) => bytes.fill(0, 68, 72),
  };
  for (const [kind, spoil] of Object.entries(kinds)) {
    const out = spoiled(t, 'crawl.sqlite', spoil);
    t.match(await told(out), /output folder is damaged .* --fresh/, kind);
    t.hasStrict(await run(out, { fresh: true }), { outcome: 'completed', parsed: 200, changes: null }, kind);
    t.equal(existsSync(join(out, 'crawl.sqlite.damaged')), kind.startsWith('no '), 'only a doubtful file is kept');
  }
});

await t.test('rows that contradict each other or their counter are told as damage', async (t) => {
  const out = spoiled(t, 'crawl.sqlite', replacing(/"nextId":2/g, '"nextId":1'));
  pages = 210;
  t.match(await told(out), /output folder is damaged/);
  pages = 200;
  const storage = new SqliteStorage(join(out, 'crawl.sqlite'));
  const twice = storage.transact(async (store) => store.insertRows(await store.rowsById([1])));
  t.match(await twice.catch(failureMessage), /damaged \(its rows contradict each other\)/);
  await storage.close();
});

await t.test('export does not pass off a part of the rows as all', async (t) => {
  // A page of the table loses its last row, where it counts its cells.
  const out = spoiled(t, 'crawl.sqlite', (bytes) => {
    const count = (bytes.indexOf('/p150http') & ~4095) + 3;
    bytes.writeUInt16BE(bytes.readUInt16BE(count) - 1, count);
    return bytes;
  });
  t.match(await jspider(['export', 'resources', '--out', out]), { code: 3, stderr: /damaged .*out of reach/ });
});

await t.test('--fresh gets over a damaged list of files, and removes none that it cannot vouch for', async (t) => {
  const out = spoiled(t, '.jspider/files.sqlite', (bytes) => bytes.fill('garbage', 4096));
  writeFileSync(join(out, 'made/ours.txt'), 'perhaps mine');
  t.match(await told(out), /files.sqlite, the list .* is damaged. .*--fresh/);
  const { errors, logged } = await run(out, { fresh: true });
  t.strictSame(errors, []);
  t.match(logged, { length: 1, 0: /moved to .*set-aside/ });
  t.strictSame(
    ['mine.txt', 'made/ours.txt', 'set-aside/made/ours.txt'].map((name) => readFileSync(join(out, name), 'utf8')),
    ['mine', 'ours', 'perhaps mine'],
  );
});
