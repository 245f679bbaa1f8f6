// The documented records are the same in both formats, so a store without its report records is an old one.
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import t from 'tap';
import { upgradeResults } from '../../../build/src/store/migration/upgradeResults.js';
import { SqliteStorage } from '../../../build/src/store/storage/sqlite/SqliteStorage.js';
import { crawl } from '../../support/crawl.js';
import { answer, links, serve } from '../../support/site.js';

const REPORT = "SELECT plugin, collection, lines FROM results WHERE collection LIKE 'report.%' ORDER BY 2, position";
/** The checks that format 1 never held. */
const LATER = ['script-error', 'jsonld-incomplete', 'id-duplicate', 'heading-skipped', 'link-vague-text'];
const ofFormat1 = (key, value) => (key === 'checks' ? value.filter(({ id }) => !LATER.includes(id)) : value);

function select(file, sql) {
  const database = new Sqlite(file);
  const rows = database.prepare(sql).raw().all();
  database.close();
  return rows.flatMap((row) =>
    row
      .pop()
      .split('\n')
      .map((line) => [...row, JSON.parse(line, ofFormat1)]),
  );
}

async function upgrade(file, sql) {
  new Sqlite(file).exec(sql).close();
  const storage = new SqliteStorage(file);
  await storage.transact(upgradeResults).finally(() => storage.close());
}

const other = await serve(t, { '/busy': answer(403) }, { address: '127.0.0.2' });

/** The store of a second run, which has new, known and mended findings. */
async function checkedTwice(t, config) {
  const home = links('/a#none', "/it's-gone", '/back', '/b', `${other.url}down`, `${other.url}busy`);
  const { url, routes } = await serve(t, { '/': `${home}<img src=/a>`, '/a': 'a', '/b': 'b' });
  const { outDir } = await crawl(t, url, { config });
  Object.assign(routes, { '/back': 'back', '/b': answer(404) });
  await crawl(t, url, { config, outDir });
  return join(outDir, 'crawl.sqlite');
}

for (const [name, config, lacking] of [
  ['an audit', 'audit', []],
  ['a link check', 'checkErrors', []],
  ['a link check without an account', 'checkErrors', ['findings.run', 'findings.mended']],
]) {
  await t.test(`${name} gets the report's records that the job emits today`, async (t) => {
    const file = await checkedTwice(t, config);
    const emitted = select(file, REPORT);
    t.strictSame([...new Set(emitted.map((row) => row[1]))], ['report.findings', 'report.jobs', 'report.mended']);
    await upgrade(
      file,
      `DELETE FROM results WHERE collection LIKE 'report.%' OR collection IN ('${lacking.join("','")}')`,
    );
    t.strictSame(select(file, REPORT), emitted);
  });
}

await t.test("a Javadoc description loses javadoc 6's label", async (t) => {
  const file = join((await crawl(t, (await serve(t, { '/': 'a' })).url)).outDir, 'crawl.sqlite');
  const lines = ["Description copied from class: Pen\nThe pen's size.", null].map((description) =>
    JSON.stringify({ description }),
  );
  await upgrade(file, `INSERT INTO records VALUES (1, 'javadoc', '${lines.join('\n').replace("'", "''")}')`);
  t.strictSame(select(file, "SELECT lines FROM records WHERE collection = 'javadoc'").flat(), [
    { description: "The pen's size." },
    { description: null },
  ]);
});
