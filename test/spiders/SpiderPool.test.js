import t from 'tap';
import { takePayload } from '../../build/src/model/body/payload.js';
import { Outbox } from '../../build/src/spiders/Outbox.js';
import { SpiderPool } from '../../build/src/spiders/SpiderPool.js';
import { controlClock } from '../support/clock.js';
import { answer, folder, serve, typed } from '../support/site.js';
import { PROFILE, SETUP } from './fetching.js';

/** A pool of real threads. `fetchAll` makes one batch, which is sent one request at a time. */
function poolFor(t, site) {
  const [pool, cookies] = [new SpiderPool(), []];
  pool.open({
    setup: { ...SETUP, tempDir: folder(t) },
    threads: 1,
    onCookies: (_url, texts) => cookies.push(...texts),
  });
  t.teardown(() => pool.close());
  const { origin } = new URL(site.url);
  const request = { method: 'GET', read: 'wanted', site: { id: 1, ...PROFILE, useCookies: true } };
  const fetchAll = (...paths) =>
    Promise.all(paths.map((path) => pool.fetch(origin, 1, { ...request, url: origin + path })));
  return { pool, origin, cookies, fetchAll };
}

const outcomes = (results) => results.map(({ status, cause }) => status ?? cause);

await t.test('one pool', async (t) => {
  let onHeld;
  const site = await serve(t, {
    '/a': '<p>a',
    '/b': '<p>b',
    '/busy': answer(429),
    '/cookie': typed('text/html', '<p>', { 'set-cookie': 'n=1' }),
    '/held': (_request, response) => onHeld(response),
  });
  const { pool, origin, cookies, fetchAll } = poolFor(t, site);

  await t.test('bodies come in shared memory', async (t) => {
    const [a, b] = await fetchAll('/a', '/b');
    t.type(a.payload.memory, SharedArrayBuffer);
    t.strictSame(
      [a, b].map(({ payload }) => takePayload(payload).toString()),
      ['<p>a', '<p>b'],
    );
  });

  await t.test('a 429 or a new cookie cancels the rest of its batch, and no later batch', async (t) => {
    t.strictSame(outcomes(await fetchAll('/a', '/busy', '/b')), [200, 429, 'unsent']);
    t.strictSame(outcomes(await fetchAll('/cookie', '/b')), [200, 'unsent']);
    t.strictSame(cookies, ['n=1']);
  });

  await t.test('a cancel spares the request under way', async (t) => {
    const held = new Promise((resolve) => {
      onHeld = resolve;
    });
    const [running, waiting] = [fetchAll('/held'), fetchAll('/a')];
    const response = await held;
    pool.cancel(origin);
    t.strictSame(outcomes(await waiting), ['unsent']);
    response.end();
    t.strictSame(outcomes(await running), [200]);
  });

  t.equal(pool.requests, site.log.length, 'cancelled requests are not counted');
});

await t.test('a thread that dies fails the requests that it had, and is replaced', async (t) => {
  const preload = folder(t, {
    'exit.cjs': `require('node:diagnostics_channel').subscribe('undici:request:create', ({ request }) => {
      if (request.path === '/exit') process.exit(1);
    });`,
  });
  const options = process.env.NODE_OPTIONS ?? '';
  process.env.NODE_OPTIONS = `--require ${preload}/exit.cjs`;
  t.teardown(() => Object.assign(process.env, { NODE_OPTIONS: options }));
  const { fetchAll } = poolFor(t, await serve(t, { '/a': '<p>a' }));
  const [before] = await fetchAll('/a');
  t.strictSame(outcomes(await fetchAll('/exit', '/a')), ['crash', 'crash']);
  t.strictSame(outcomes(await fetchAll('/a')), [200]);
  t.equal(takePayload(before.payload).toString(), '<p>a', 'its bodies outlive it');
});

await t.test("a spider's results gather for 5 ms, unless one is urgent or there are 48", async (t) => {
  const advance = controlClock(t);
  const posted = [];
  const outbox = new Outbox(({ number, ids }) => posted.push(`${number}: ${ids.length} at ${performance.now()}`));
  outbox.addResult(1, {}, false);
  await advance(4);
  outbox.addResult(2, {}, false);
  await advance(6);
  outbox.addResult(3, {}, true);
  outbox.addResult(4, {}, false);
  await advance(10);
  for (let id = 0; id < 48; id++) outbox.addResult(id, {}, false);
  await advance(10);
  t.strictSame(posted, ['1: 2 at 5', '2: 2 at 10', '3: 48 at 20']);
});
