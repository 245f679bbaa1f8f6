import { join } from 'node:path';
import t from 'tap';
import { openPostgres } from '../../build/src/store/storage/postgres/openPostgres.js';
import { SqliteStorage } from '../../build/src/store/storage/sqlite/SqliteStorage.js';
import { seeded } from '../support/random.js';
import { startPostgres, unlessInstalled } from '../support/servers.js';
import { folder } from '../support/site.js';

const SITE = 'http://a.test';
const AWKWARD = `NUL \0 \x01 \x010 "q" 'q' \\ \\u0000 {a,b} NULL $1 é 😀 \r\n`;

const rowOf = (id, changes = {}) => ({
  id,
  url: `${SITE}/${id}`,
  site: SITE,
  run: 1,
  depth: 0,
  hops: 0,
  flags: 1,
  grant: 'full',
  position: null,
  state: 'DISCOVERED',
  status: null,
  mime: null,
  size: null,
  timeMs: null,
  redirectTo: null,
  reason: null,
  cause: null,
  change: null,
  referrer: null,
  notes: { decisions: [] },
  ...changes,
});

const byId = (rows) => rows.toSorted((a, b) => a.id - b.id);
const idsOf = (rows) => rows.map(({ id }) => id);
const linesOf = (chunks) => chunks.map(({ lines }) => lines);

function noise(length) {
  const { below } = seeded(length);
  return Array.from({ length }, () => below(36).toString(36)).join('');
}

async function fill(store) {
  await store.saveState({ run: 1 });
  await store.insertRows([rowOf(1), rowOf(2)]);
  await store.insertLinks([1, 2].map((id) => [id, Buffer.of(id, 0, 255)]));
  await store.insertRecords([1, 2].map((id) => [id, 'items', `{"id":${id}}`]));
  await store.replaceResults('checker', [['findings', '{}']]);
}

async function contents(store, generation) {
  return {
    rows: idsOf(await store.rowsAfter(0, 10, generation)),
    urls: [...(await store.keysById([1, 2, 3], generation))].sort(),
    links: [...(await store.linksOf([1, 2, 3], generation))].map(([id, bytes]) => [id, ...bytes]).sort(),
    records: linesOf(await store.recordsAfter('items', 0, 10, generation)),
    results: linesOf(await store.resultsAfter('findings', 0, 10, generation)),
  };
}

const FILLED = {
  rows: [1, 2],
  urls: [1, 2].map((id) => [id, `${SITE}/${id}`]),
  links: [1, 2].map((id) => [id, id, 0, 255]),
  records: ['{"id":1}', '{"id":2}'],
  results: ['{}'],
};
const EMPTY = { rows: [], urls: [], links: [], records: [], results: [] };

/** Each gets a new store, and a function that opens the same one again. */
const CONTRACT = {
  async 'a new store is empty, and empty batches change nothing'(t, storage) {
    await storage.transact(async (store) => {
      for (const write of [
        'insertRows',
        'updateRows',
        'removeRows',
        'removeContents',
        'insertLinks',
        'insertRecords',
      ]) {
        await store[write]([]);
      }
      await store.saveValues('group', new Map());
    });
    await storage.read(async (store) => {
      t.equal(await store.state(), undefined);
      t.strictSame(await contents(store, 'current'), EMPTY);
      t.strictSame([await store.rowsByKey([]), await store.rowsById([])], [[], []]);
      t.strictSame([await store.collections(), await store.waitingSites()], [[], []]);
    });
  },

  async 'rows come back as they were written, whatever they hold'(t, storage) {
    const longSite = `http://${noise(7000)}.test`;
    const rows = [
      rowOf(1, {
        reason: ['text', AWKWARD],
        redirectTo: AWKWARD,
        mime: 'NULL',
        referrer: '',
        notes: { decisions: [], data: { text: AWKWARD } },
      }),
      rowOf(2, { url: `${SITE}/${noise(20_000)}`, status: 200, size: 2 ** 40, timeMs: 17, flags: 0x7fff }),
      rowOf(2 ** 32 - 1, { url: `${longSite}/`, site: longSite, position: 2 ** 40 }),
    ];
    await storage.transact((store) => store.insertRows(rows));
    const urls = rows.map(({ url }) => url);
    await storage.read(async (store) => {
      t.strictSame(byId(await store.rowsByKey([...urls, urls[0], `${SITE}/absent`])), rows);
      t.strictSame(byId(await store.rowsById([...idsOf(rows), 1, 77])), rows);
      t.strictSame(await store.rowsAfter(1, 1, 'current'), [rows[1]]);
      t.strictSame(await store.waitingAfter(longSite, 0, 5), [rows[2]]);
    });
  },

  async 'a large batch is written, changed and removed'(t, storage) {
    const rows = Array.from({ length: 4500 }, (_, index) => rowOf(index + 1, { position: index + 1 }));
    const changed = rows.map((row) => ({ ...row, position: null, state: 'PARSED', status: row.id % 500 }));
    await storage.transact((store) => store.insertRows(rows));
    await storage.transact(async (store) => {
      await store.updateRows(changed);
      await store.removeRows([1, 2]);
    });
    const stored = await storage.read((store) => store.rowsAfter(0, 5000, 'current'));
    t.ok(JSON.stringify(stored) === JSON.stringify(changed.slice(2)));
  },

  async 'rows wait by site, in the order of their positions'(t, storage) {
    const [b, c] = ['http://b.test', 'http://c.test'];
    const rows = [{ position: 30 }, { position: 4 }, { position: 10 }, {}, { site: b, position: 5 }, { site: c }];
    await storage.transact((store) => store.insertRows(rows.map((row, index) => rowOf(index + 1, row))));
    await storage.read(async (store) => {
      t.strictSame((await store.waitingSites()).sort(), [SITE, b]);
      t.strictSame(idsOf(await store.waitingAfter(SITE, 0, 2)), [2, 3]);
      t.strictSame(idsOf(await store.waitingAfter(SITE, 10, 9)), [1]);
    });
  },

  async "a page's links and records are removed together, and its row stays"(t, storage) {
    await storage.transact(fill);
    t.strictSame(await storage.read((store) => contents(store, 'current')), FILLED);
    await storage.transact((store) => store.removeContents([1]));
    const expected = { ...FILLED, links: FILLED.links.slice(1), records: FILLED.records.slice(1) };
    t.strictSame(await storage.read((store) => contents(store, 'current')), expected);
  },

  async "records are in the order of their pages, and a plugin's results replace only its own"(t, storage) {
    await storage.transact(async (store) => {
      await store.insertRecords([10, 9, 2].map((id) => [id, 'b', `${id} ${AWKWARD}`]));
      await store.replaceResults('one', [['a', 'old']]);
      await store.replaceResults('two', [['a', 'other']]);
      await store.replaceResults(
        'one',
        ['a', 'Z', 'a'].map((name, index) => [name, `new ${index}`]),
      );
    });
    await storage.read(async (store) => {
      t.strictSame(await store.recordsAfter('b', 2, 1, 'current'), [{ position: 9, lines: `9 ${AWKWARD}` }]);
      const [first] = await store.resultsAfter('a', 0, 1, 'current');
      const rest = await store.resultsAfter('a', first.position, 9, 'current');
      t.strictSame(linesOf([first, ...rest]), ['other', 'new 0', 'new 2']);
      t.strictSame(await store.collections(), ['Z', 'a', 'b']);
    });
  },

  async 'values are kept by group and name'(t, storage) {
    await storage.transact(async (store) => {
      await store.saveValues('one', new Map(Object.entries({ a: '1', [AWKWARD]: AWKWARD })));
      await store.saveValues('one', new Map([['a', '2']]));
      await store.saveValues('two', new Map([['a', '3']]));
      await store.removeValues('two');
    });
    await storage.read(async (store) => {
      t.strictSame(Object.fromEntries(await store.values('one')), { a: '2', [AWKWARD]: AWKWARD });
      t.strictSame([...(await store.values('one', [AWKWARD, 'absent']))], [[AWKWARD, AWKWARD]]);
      t.equal((await store.values('two')).size, 0);
    });
  },

  async 'a snapshot replaces the previous generation, and clear removes both'(t, storage) {
    await storage.transact(async (store) => {
      await store.insertRows([rowOf(3)]);
      await store.snapshot();
      await store.removeRows([3]);
      await fill(store);
      await store.snapshot();
      await store.removeRows([1, 2]);
      await store.removeContents([1, 2]);
      await store.replaceResults('checker', []);
    });
    const both = async (store) => [await contents(store, 'current'), await contents(store, 'previous')];
    t.strictSame(await storage.read(both), [EMPTY, FILLED]);
    await storage.transact((store) => store.clear());
    t.strictSame(await storage.transact(both), [EMPTY, EMPTY]);
    t.equal(await storage.read((store) => store.state()), undefined);
  },

  async 'a transaction that throws leaves nothing, and no reader sees it meanwhile'(t, storage, openAgain) {
    const other = await openAgain();
    const failing = storage.transact(async (store) => {
      await store.clear();
      await fill(store);
      t.strictSame(await contents(store, 'current'), FILLED);
      t.strictSame(await other.read((reads) => contents(reads, 'current')), EMPTY);
      throw new Error('on purpose');
    });
    const meanwhile = storage.read((store) => store.state());
    await t.rejects(failing, /on purpose/);
    t.equal(await meanwhile, undefined);
    await t.rejects(storage.transact((store) => store.insertRows([rowOf(1), rowOf(1)])));
    await t.rejects(
      storage.transact(async (store) => {
        await store.insertRows([rowOf(1), rowOf(1)]);
        await store.saveState({ run: 9 });
        await store.state();
      }),
      /unique/i,
    );
    await storage.transact(fill);
    t.strictSame(await other.read((store) => contents(store, 'current')), FILLED);
  },

  async 'transactions run one at a time'(t, storage) {
    const addOne = async (store) => store.saveState({ run: ((await store.state())?.run ?? 0) + 1 });
    await Promise.all(Array.from({ length: 20 }, () => storage.transact(addOne)));
    t.strictSame(await storage.read((store) => store.state()), { run: 20 });
  },
};

async function holdToContract(t, openerFor) {
  for (const [name, check] of Object.entries(CONTRACT)) {
    await t.test(name, async (t) => {
      const opener = openerFor(t, name);
      const open = async () => {
        const storage = await opener();
        t.teardown(() => storage.close());
        return storage;
      };
      await check(t, await open(), open);
    });
  }
}

await t.test('SQLite', (t) =>
  holdToContract(t, (t) => {
    const file = join(folder(t), 'crawl.sqlite');
    return () => new SqliteStorage(file);
  }),
);

await t.test('PostgreSQL, with all crawls in one database', unlessInstalled('postgres'), async (t) => {
  const server = await startPostgres();
  t.teardown(() => server.remove());
  await holdToContract(t, (_t, crawl) => () => openPostgres({ url: server.url, crawl, role: 'node', leaseMs: 10_000 }));
});
