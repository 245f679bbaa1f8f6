import t from 'tap';
import { CommitQueue } from '../../build/src/engine/CommitQueue.js';
import { controlClock } from '../support/clock.js';

/** A queue whose commits each take `commitMs`. `commits` has the time and the request ids of each. */
function queueOf(t, commitMs = 1) {
  const advance = controlClock(t);
  const [commits, rooms] = [[], []];
  const commit = (visits) => {
    commits.push([performance.now(), ...visits.map(({ request }) => request.id)]);
    return new Promise((resolve) => setTimeout(resolve, commitMs));
  };
  const queue = new CommitQueue(commit, () => rooms.push(performance.now()));
  const add = (id, urgent = false, parseResult) => queue.add({ request: { id }, visit: { parseResult } }, urgent);
  return { advance, queue, add, commits, rooms };
}

await t.test('visits gather for 200 ms from the first, or for 5 ms from an urgent one', async (t) => {
  const { advance, add, commits } = queueOf(t);
  add('a');
  await advance(150);
  add('b');
  await advance(150);
  add('c');
  add('d', true);
  add('e');
  await advance(300);
  t.strictSame(commits, [
    [200, 'a', 'b'],
    [305, 'c', 'd', 'e'],
  ]);
});

await t.test('a hurry commits at once, and never nothing', async (t) => {
  const { advance, queue, add, commits } = queueOf(t);
  queue.hurry();
  add('a');
  await advance(10);
  queue.hurry();
  await advance(300);
  t.strictSame(commits, [[10, 'a']]);
});

await t.test('commits run one at a time, and a slow one stops the spiders until it ends', async (t) => {
  const { advance, queue, add, commits, rooms } = queueOf(t, 600);
  add('a');
  queue.hurry();
  add('b', true);
  await advance(500);
  t.equal(queue.congested, false);
  await advance(1);
  t.equal(queue.congested, true);
  await advance(99);
  t.equal(queue.congested, false);
  t.strictSame(commits, [
    [0, 'a'],
    [600, 'b'],
  ]);
  t.strictSame(rooms, [600]);
});

await t.test('1,000 visits are committed at once, and 2,000 more stop the spiders', async (t) => {
  const { advance, queue, add, commits } = queueOf(t);
  for (let id = 1; id < 3000; id++) add(id);
  t.equal(queue.congested, false);
  add(3000);
  t.equal(queue.congested, true);
  await advance(1);
  t.equal(queue.congested, false);
  t.strictSame(
    commits.map(([at, ...ids]) => `${ids.length} at ${at}`),
    ['1000 at 0', '2000 at 1'],
  );
});

await t.test('8 MB of records and links are committed at once', async (t) => {
  const { add, commits } = queueOf(t);
  const half = 'x'.repeat(4 << 20);
  add('a', false, { records: [['rows', half]], links: { block: { length: 0 } } });
  add('b', false, { records: [], links: { block: { length: half.length } } });
  t.strictSame(commits, [[0, 'a', 'b']]);
});

await t.test('closing waits for the running commit, commits the rest, and takes no more', async (t) => {
  const { advance, queue, add, commits } = queueOf(t, 50);
  add('a');
  queue.hurry();
  add('b');
  const closedAt = queue.close().then(() => performance.now());
  add('late');
  await advance(400);
  t.strictSame(commits, [
    [0, 'a'],
    [50, 'b'],
  ]);
  t.equal(await closedAt, 100);
});
