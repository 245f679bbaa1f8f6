import { once } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import t from 'tap';
import { allocate, bytesOf } from '../../build/src/model/threads/sharedMemory.js';
import { SharedThinkers } from '../../build/src/thinkers/SharedThinkers.js';
import { ThinkerPool } from '../../build/src/thinkers/ThinkerPool.js';
import { ThinkerWatchdog } from '../../build/src/thinkers/ThinkerWatchdog.js';
import { controlClock } from '../support/clock.js';
import { pluginFile } from '../support/crawl.js';

const SITE = 'http://site.test';

/** Does what a page's body says. Its thread's clocks stand still, but for the second that a slow page takes. */
const PLUGIN = `(() => {
  let now = 0;
  performance.now = () => now;
  process.hrtime.bigint = () => 0n;
  return {
    name: 'obedient',
    think(page) {
      page.emit('texts', { text: page.text });
      if (page.text === 'slow') now += 1000;
      if (page.text === 'exit') process.exit(1);
      if (page.text !== 'stuck') return;
      new BroadcastChannel('stuck').postMessage(null);
      return new Promise(() => {});
    },
    work: (input) => (input === 'function' ? () => {} : input),
  };
})()`;

/** A pool of one real thread, which has learned that pages are quick. */
async function poolOf(t) {
  const advance = controlClock(t);
  const mistakes = [];
  const plugin = {
    index: 0,
    name: 'obedient',
    ref: { file: pluginFile(t, PLUGIN) },
    config: {},
    types: ['text/plain'],
  };
  const setup = { mount: null, features: [], plugins: [plugin] };
  const pool = new ThinkerPool(setup, 1, (message) => mistakes.push(message));
  t.teardown(() => pool.close());
  const demand = { urgent: true, rooms: 0, isUrgent: () => demand.urgent, onRoom: () => demand.rooms++ };
  pool.follow(demand);

  /** Resolves to the text that the plugin saw, or to the result of a page that was not read. */
  const think = async (text, more) => {
    const payload = allocate(text.length);
    bytesOf(payload).write(text);
    const task = {
      ...{ type: 'page', url: `${SITE}/${text}`, site: SITE, payload },
      ...{ status: 200, mime: 'text/plain', headers: {}, base: { url: SITE, sites: [SITE] }, userAgent: null },
    };
    const result = await pool.think({ task, ...more });
    return result.value ? /"text":"(\w+)"/.exec(result.value.records[0][1])[1] : result;
  };
  for (let count = 0; count < 15; count++) await think('quick');
  demand.urgent = false;
  /** Sends the pages as one batch. */
  const thinkAll = async (texts, more) => {
    demand.urgent = false;
    const results = texts.map((text) => think(text, more));
    await advance(7);
    // What a batch returns unread is then sent again at once, with no wait for the clock.
    demand.urgent = true;
    await advance(1);
    return results;
  };
  return { advance, pool, demand, mistakes, think, thinkAll };
}

await t.test('pages gather for 8 ms, unless they fill a batch or their links are needed', async (t) => {
  const { advance, pool, demand, think } = await poolOf(t);
  const gathered = [think('a'), think('b')];
  await advance(7);
  t.equal(pool.waiting, 2);
  await advance(1);
  t.strictSame(await Promise.all(gathered), ['a', 'b']);
  demand.urgent = false;
  const full = Array.from({ length: 64 }, (_, index) => `p${index}`);
  t.strictSame(await Promise.all(full.map((text) => think(text))), full);
  demand.urgent = true;
  t.equal(await think('urgent'), 'urgent');

  const rooms = demand.rooms;
  const many = Array.from({ length: 1023 }, () => think('x'));
  t.equal(pool.congested, false);
  many.push(think('x'));
  t.equal(pool.congested, true, '1,024 waiting pages stop the spiders');
  await Promise.all(many);
  t.strictSame([pool.congested, demand.rooms > rooms], [false, true]);

  const work = (input) => pool.work({ type: 'work', worker: 0, input });
  t.strictSame(await work({ a: [1] }), { a: [1] });
  await t.rejects(work('function'), /could not be cloned/);
});

await t.test('a batch returns after a slow page, and the other pages are read later, with their bodies', async (t) => {
  const { thinkAll } = await poolOf(t);
  const texts = ['a', 'slow', 'b', 'slow', 'c'];
  t.strictSame(await Promise.all(await thinkAll(texts)), texts);

  const [fast, slow] = await thinkAll(['fast', 'slow', 'stuck']);
  t.strictSame([await fast, await slow], ['fast', 'slow']);
});

await t.test('after a crash each page of the batch runs alone, and only the guilty one fails', async (t) => {
  const { thinkAll, mistakes } = await poolOf(t);
  t.match(await Promise.all(await thinkAll(['a', 'exit', 'b'])), [/^a$/, { crash: /exited with code: 1/ }, /^b$/]);
  t.strictSame(new Set(mistakes.map((message) => / failed on (\S+):/.exec(message)[1])), new Set([`${SITE}/exit`]));
});

await t.test('a page that passes its time limit ends its thread, which is replaced', async (t) => {
  const { advance, pool, demand, think, mistakes } = await poolOf(t);
  const channel = new BroadcastChannel('stuck');
  t.teardown(() => channel.close());
  demand.urgent = true;
  const stuck = think('stuck', { alone: true, timeLimit: { ms: 1000, reason: 'too long' } });
  await once(channel, 'message');
  await advance(999, 100);
  t.equal(pool.busy, 1);
  await advance(1);
  t.strictSame(await stuck, { crash: 'too long' });
  t.strictSame(mistakes, [`Plugin obedient failed on ${SITE}/stuck: too long`]);
  t.equal(await think('a'), 'a');
});

await t.test("a time limit counts from its own task's start", async (t) => {
  const advance = controlClock(t);
  const tasks = [{ timeLimit: { ms: 100 } }, { timeLimit: { ms: 300 } }];
  const watchdog = new ThinkerWatchdog(tasks);
  await advance(1000, 10);
  watchdog.progress.begin(0);
  await advance(99);
  watchdog.progress.begin(1);
  await advance(299);
  t.equal(watchdog.signal.aborted, false);
  await advance(1);
  t.equal(watchdog.signal.aborted, true);
  t.equal(watchdog.overdue, tasks[1]);
});

t.test('a closed pool on shared threads frees the bodies that waited, ran or came late', async (t) => {
  const shared = new SharedThinkers(1, t.fail);
  t.teardown(() => shared.close());
  const batches = [];
  const run = (...args) => batches[batches.push(shared.forCrawls(...args)) - 1];
  const pool = new ThinkerPool({ mount: null, features: [], plugins: [] }, 1, t.fail, run);
  pool.follow({ isUrgent: () => true, onRoom() {} });
  const think = () => {
    const payload = allocate(100);
    const task = { type: 'page', url: SITE, site: SITE, payload, status: 200, mime: 'text/plain', headers: {} };
    void pool.think({ task: { ...task, base: { url: SITE, sites: [SITE] }, userAgent: null } });
    return payload;
  };
  const bodies = Array.from({ length: 5 }, think);
  await nextTurn();
  t.equal(pool.waiting, 3);
  await pool.close();
  bodies.push(think());
  await Promise.all(batches);
  await nextTurn();
  t.strictSame(
    bodies.map(({ length }) => length),
    [0, 0, 0, 0, 0, 0],
  );
});
