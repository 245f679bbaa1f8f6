// The crawls under `stored` were made by the releases themselves: see storeCrawls.js.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import pg from 'pg';
import t from 'tap';
import { openPostgres } from '../../../build/src/store/storage/postgres/openPostgres.js';
import { schemaOf } from '../../../build/src/store/storage/postgres/schema.js';
import { SqliteStorage } from '../../../build/src/store/storage/sqlite/SqliteStorage.js';
import { defines, exported, jspider } from '../../support/cli.js';
import { crawl, pluginFile } from '../../support/crawl.js';
import { startPostgres, unlessInstalled } from '../../support/servers.js';
import { folder, serve } from '../../support/site.js';
import { ADDRESS, ITEMS, inPostgres, LINK_CHECK, PLUGIN, routes, SETTINGS } from './releasedSite.js';

const MIGRATED = ['1.0.0', '1.1.0'];
const RELEASES = [...MIGRATED, '2.0.0'];
const STORAGE = new URL('../../../build/src/store/storage/', import.meta.url);
const site = await serve(t, routes(), ADDRESS);

const stored = (name) => gunzipSync(readFileSync(new URL(`stored/${name}.gz`, import.meta.url)));
const storedFolder = (t, name) => folder(t, { 'crawl.sqlite': stored(`${name}.sqlite`) });
const exportOf = (name) =>
  String(stored(`${name}.jsonl`))
    .trim()
    .split('\n')
    .map(JSON.parse);
const stateIn = (storage) => storage.read((store) => store.state()).finally(() => storage.close());

/** `whole` lists the pages that were asked for without a validator. */
async function run(t, outDir, overrides) {
  site.log.length = 0;
  const options = { outDir, plugins: [pluginFile(t, PLUGIN)], overrides: { ...SETTINGS, ...overrides } };
  const result = await crawl(t, site.url, { ...options, read: ['titles'] });
  const pages = site.log.filter(({ target }) => /^\/($|list|shy|item)/.test(target));
  return { ...result, whole: pages.flatMap(({ target, headers }) => (headers['if-none-match'] ? [] : target)).sort() };
}

async function checkCarriedOn(t, outDir, overrides) {
  const { outcome, errors, known, parsed, whole, records, leftOut } = await run(t, outDir, overrides);
  t.strictSame([outcome, errors, known, parsed, records.titles.length], ['completed', [], 19, 11, 11]);
  t.strictSame(whole, [...ITEMS, '/list']);
  t.has(
    leftOut.find(({ reason }) => reason === 'forbidden by robots.txt'),
    { count: 1 },
    'the totals are counted anew',
  );
}

/** Kills a process when its migration has rewritten the rows, and has yet to save the state. */
function killMigration(tables, opening) {
  const script = `
    const [Tables] = Object.values(await import('${STORAGE}${tables}.js')).filter((one) => one.prototype?.saveState);
    Tables.prototype.saveState = async function () {
      await this.state();
      process.kill(process.pid, 'SIGKILL');
    };
    await (${opening}).read((store) => store.state());`;
  return spawnSync('env', ['NODE_OPTIONS=', process.execPath, '--input-type=module', '-e', script]).signal;
}

for (const release of RELEASES) {
  await t.test(`a finished crawl of ${release} is read as it is, and refreshed`, async (t) => {
    const name = `${release}/finished`;
    const out = storedFolder(t, name);
    t.hasStrict(await exported('resources', out), exportOf(name));
    t.ok(readFileSync(join(out, 'crawl.sqlite')).equals(stored(`${name}.sqlite`)), 'a reader changes nothing');
    const { changes, errors, whole } = await run(t, out);
    t.strictSame([changes, errors], [{ new: 0, changed: 0, same: 13, gone: 0 }, []]);
    if (MIGRATED.includes(release)) t.equal(whole.length, 11, 'every page is read again');
  });

  await t.test(`an interrupted crawl of ${release} carries on`, async (t) => {
    const out = storedFolder(t, `${release}/interrupted`);
    if (MIGRATED.includes(release)) {
      const file = join(out, 'crawl.sqlite');
      const opening = `new (await import('${STORAGE}sqlite/SqliteStorage.js')).SqliteStorage(${JSON.stringify(file)})`;
      t.equal(killMigration('sqlite/SqliteTables', opening), 'SIGKILL');
      const database = new Sqlite(file);
      t.equal(database.prepare('SELECT count(ticket) FROM resources').pluck().get(), 1, 'the kill left format 1');
      database.close();
    }
    await checkCarriedOn(t, out);
  });

  await t.test(`a link check that ${release} began carries on`, async (t) => {
    site.log.length = 0;
    const out = storedFolder(t, `${release}/linkCheck`);
    const { code, stdout } = await jspider([site.url, ...LINK_CHECK, '--out', out, ...defines(SETTINGS)]);
    t.strictSame([code, site.requested().filter((path) => path !== '/lost')], [1, [...ITEMS, '/list']]);
    t.match(stdout, '/lost');
  });
}

await t.test('with other plugins, every page of an interrupted crawl is read again', async (t) => {
  t.equal((await run(t, storedFolder(t, '1.1.0/linkCheck'))).records.titles.length, 11);
});

for (const release of ['1.1.0', '2.0.0']) {
  await t.test(`a refresh that ${release} took back stays rejected`, async (t) => {
    const out = storedFolder(t, `${release}/takenBack`);
    t.hasStrict(await stateIn(new SqliteStorage(join(out, 'crawl.sqlite'))), { phase: 'rejected' });
    t.hasStrict(await run(t, out), { outcome: 'completed', parsed: 11, changes: { new: 0, gone: 0 } });
  });
}

await t.test('a large store is migrated whole, into the tables that a new one has', async (t) => {
  const file = join(storedFolder(t, '1.0.0/finished'), 'crawl.sqlite');
  new Sqlite(file)
    .exec(`
      WITH RECURSIVE more (n) AS (SELECT 100 UNION ALL SELECT n + 1 FROM more WHERE n < 2599)
      INSERT INTO resources SELECT n, url || n, site, n, run, depth, hops, ways, granted, ticket, state, status, mime,
        size, time_ms, redirect_to, reason, cause, change, referrer, notes FROM more, resources WHERE id = 1;
      INSERT INTO previous_resources SELECT * FROM resources`)
    .close();
  t.hasStrict((await stateIn(new SqliteStorage(file))).tally, { states: { PARSED: 2511 }, pages: 2511 });
  const fresh = join(folder(t), 'crawl.sqlite');
  await new SqliteStorage(fresh).close();
  const select = (file, sql) => {
    const database = new Sqlite(file);
    t.teardown(() => database.close());
    return database.prepare(sql).raw().all();
  };
  const schema = `SELECT s.name, (SELECT group_concat(name) FROM pragma_table_info(s.name)),
    (SELECT group_concat(name) FROM pragma_index_info(s.name)) FROM sqlite_schema s ORDER BY 1`;
  t.strictSame(select(file, schema), select(fresh, schema));
  const readings = "SELECT notes ->> '$.copy.reading', count(*) FROM previous_resources WHERE state = 'PARSED'";
  t.strictSame(select(file, `${readings} GROUP BY 1`), [[-1, 2511]]);
});

await t.test('PostgreSQL', unlessInstalled('postgres'), async (t) => {
  const server = await startPostgres();
  const client = new pg.Client(server.url);
  await client.connect();
  t.teardown(() => client.end().then(() => server.remove()));
  const schema = schemaOf('postgres');
  const settings = inPostgres(server.url, 'postgres');
  const request = { url: server.url, crawl: 'postgres', role: 'node', leaseMs: 5000 };
  const format = async () => (await client.query(`SELECT format FROM ${schema}.crawl`)).rows[0].format;

  const restore = (release) =>
    client.query(`DROP SCHEMA IF EXISTS ${schema} CASCADE; ${stored(`${release}/postgres.sql`)}`);

  await t.test('an interrupted refresh of 2.0.0', async (t) => {
    await restore('2.0.0');
    const out = folder(t);
    t.hasStrict(await exported('resources', out, defines(settings)), exportOf('2.0.0/postgres'));
    t.hasStrict(await run(t, out, settings), { outcome: 'completed', known: 19, parsed: 11 });
  });

  for (const release of MIGRATED) {
    await t.test(`an interrupted refresh of ${release}`, async (t) => {
      await restore(release);
      const out = folder(t);
      await client.query(`INSERT INTO ${schema}.receipts VALUES (gen_random_uuid(), 1, now(), pg_backend_pid())`);
      t.hasStrict(await exported('resources', out, defines(settings)), exportOf(`${release}/postgres`));
      await t.rejects(openPostgres(request), /is being crawled by another release/);
      await client.query(`DELETE FROM ${schema}.receipts`);
      const opening = `await (await import('${STORAGE}postgres/openPostgres.js')).openPostgres(${JSON.stringify(request)})`;
      t.equal(killMigration('postgres/PostgresTables', opening), 'SIGKILL');
      t.equal(await format(), 1, 'a reader, a refused node and a killed one have changed nothing');
      const nodes = await Promise.all([openPostgres(request), openPostgres(request)]);
      t.hasStrict(await Promise.all(nodes.map(stateIn)), [{ nextPosition: 23 }, { nextPosition: 23 }]);
      t.equal(await format(), 2);
      await checkCarriedOn(t, out, settings);
    });
  }
});
