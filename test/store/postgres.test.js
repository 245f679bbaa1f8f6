import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import pg from 'pg';
import t from 'tap';
import { openPostgres } from '../../build/src/store/storage/postgres/openPostgres.js';
import { schemaOf } from '../../build/src/store/storage/postgres/schema.js';
import { startPostgres, unlessInstalled } from '../support/servers.js';

const addOne = async (store) => {
  const run = ((await store.state())?.run ?? 0) + 1;
  await store.saveState({ run });
  return run;
};

/** Passes bytes on to the server. `onSend(text, client, upstream)` sees each piece after it has gone. */
async function relay(t, url, onSend) {
  const address = new URL(url);
  const port = Number(address.port);
  const server = createServer((client) => {
    const upstream = connect(port, '127.0.0.1');
    for (const socket of [client, upstream]) socket.on('error', () => {});
    t.teardown(() => [client, upstream].map((socket) => socket.destroy()));
    client.pipe(upstream).pipe(client);
    client.on('data', (bytes) => onSend(bytes.toString(), client, upstream));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  t.teardown(() => server.close());
  address.port = server.address().port;
  return address.href;
}

await t.test('PostgreSQL storage', unlessInstalled('postgres'), async (t) => {
  const server = await startPostgres();
  t.teardown(() => server.remove());
  const open = async (t, options) => {
    const storage = await openPostgres({
      url: server.url,
      crawl: t.name,
      role: 'node',
      leaseMs: 500,
      warn() {},
      ...options,
    });
    t.teardown(() => storage.close());
    return storage;
  };
  const sql = async (text) => {
    const client = new pg.Client(server.url);
    await client.connect();
    await client.query(text).finally(() => client.end());
  };

  await t.test('a reader finds the only crawl, and is told the names of several', async (t) => {
    await t.rejects(open(t, { crawl: null, role: 'reader' }), /holds no crawl\./);
    await (await open(t, { crawl: `o'ne"; --` })).transact(addOne);
    t.strictSame(await (await open(t, { crawl: null, role: 'reader' })).read((store) => store.state()), { run: 1 });
    await open(t, { crawl: 'two' });
    await t.rejects(open(t, { crawl: null, role: 'reader' }), /several crawls.* from: o'ne"; --, two\./);
    await t.rejects(open(t, { crawl: 'three', role: 'reader' }), /no crawl named "three"/);
  });

  await t.test('processes that start together make one crawl, and take turns in it', async (t) => {
    const stores = await Promise.all([open(t), open(t), open(t)]);
    const runs = await Promise.all(stores.flatMap((storage) => [1, 2, 3, 4, 5].map(() => storage.transact(addOne))));
    t.equal(new Set(runs).size, 15);
  });

  await t.test('a crawl without a cluster has one process', async (t) => {
    await open(t, { role: 'alone' });
    await t.rejects(open(t, { role: 'alone' }), { name: 'ConfigError', message: /being crawled by another process/ });
    await t.rejects(open(t), /being crawled by another process/);
    await t.resolves(open(t, { role: 'reader' }));
  });

  await t.test('a commit whose answer is lost is not made twice', async (t) => {
    let cuts = 0;
    const url = await relay(t, server.url, (text, client, upstream) => {
      if (!text.includes('INSERT INTO receipts') || cuts++ > 0) return;
      upstream.unpipe(client).once('data', () => client.destroy());
      upstream.resume();
    });
    const warnings = [];
    const storage = await open(t, { url, warn: (message) => warnings.push(message) });
    t.strictSame([await storage.transact(addOne), await storage.transact(addOne)], [1, 2]);
    t.match(warnings, [/^Lost PostgreSQL at 127/]);
  });

  await t.test('a writer that falls silent loses its turn, and does its work again later', async (t) => {
    const [silent, other] = [await open(t), await open(t)];
    let overtaking;
    const run = await silent.transact(async (store) => {
      const counted = await addOne(store);
      overtaking ??= other.transact(addOne);
      await overtaking;
      return counted;
    });
    t.strictSame([await overtaking, run], [1, 2]);
  });

  await t.test('so does one that stops reading halfway through an answer', async (t) => {
    const other = await open(t);
    let overtaking;
    const url = await relay(t, server.url, (text, client, upstream) => {
      if (!text.includes('repeat(') || overtaking) return;
      upstream.unpipe(client).pause();
      overtaking = other.transact(addOne).finally(() => client.destroy());
    });
    const run = await (await open(t, { url })).transact(async (store) => {
      if (!overtaking) await store.query("SELECT repeat('x', 30000000)");
      return addOne(store);
    });
    t.strictSame([await overtaking, run], [1, 2]);
  });

  await t.test('a process may not write on after another has started the crawl over', async (t) => {
    const [first, second] = [await open(t), await open(t)];
    await first.transact(addOne);
    await second.transact((store) => store.clear());
    await t.rejects(first.transact(addOne), /started this crawl over/);
    t.equal(await second.transact(addOne), 1);
  });

  await t.test('a newer format and a narrow encoding are refused', async (t) => {
    await open(t);
    await sql(`UPDATE ${schemaOf(t.name)}.crawl SET format = 99`);
    await t.rejects(open(t), /format 99, from a newer jspider/);
    await sql("CREATE DATABASE narrow ENCODING 'LATIN1' TEMPLATE template0");
    await t.rejects(open(t, { url: server.url.replace(/postgres$/, 'narrow') }), /is in LATIN1/);
  });

  await t.test('a server that stays away is an error', async (t) => {
    const storage = await open(t, { leaseMs: 100 });
    await server.stop();
    await t.rejects(
      storage.transact(addOne),
      /^PostgreSQL at 127.0.0.1:\d+ has been away for 1 s: connect ECONNREFUSED/,
    );
  });
});
