import t from 'tap';
import { ThinkerQueue } from '../../build/src/thinkers/ThinkerQueue.js';

const page = (name, { length = 100, ...more } = {}) => ({
  name,
  task: { type: 'page', payload: { memory: null, length } },
  ...more,
});
const names = (batch) => batch.map(({ name }) => name).join('');

/** A queue that has learned that a task takes `msPerTask`. */
function queueOf(msPerTask, ...submissions) {
  const queue = new ThinkerQueue();
  for (let count = 0; count < 50; count++) queue.finished([page('')], 1, msPerTask);
  for (const submission of submissions) queue.add(submission);
  return queue;
}

const pages = (count, more) => Array.from({ length: count }, () => page('x', more));

t.test('a batch is sized to 40 ms, 64 pages and 2 MB, and can leave work to other threads', async (t) => {
  const lengthOf = (queue, parts = 1) => queue.takeBatch(parts).length;
  t.equal(lengthOf(queueOf(100, ...pages(100))), 1);
  t.equal(lengthOf(queueOf(10, ...pages(100))), 4);
  t.equal(lengthOf(queueOf(0.1, ...pages(100))), 64);
  t.equal(lengthOf(queueOf(0.1, ...pages(100, { length: 1 << 20 }))), 2);
  t.equal(lengthOf(queueOf(0.1, ...pages(100)), 4), 25);
});

t.test('a task that runs alone waits for the running batches, and holds up the tasks behind it', async (t) => {
  const queue = queueOf(1, page('a'), page('b', { alone: true }), page('c'));
  for (const expected of ['a', 'b', 'c']) {
    const batch = queue.takeBatch(1);
    t.strictSame([names(batch), names(queue.takeBatch(1))], [expected, '']);
    queue.finished(batch, 1, 1);
  }
});

t.test('a site that holds its share of the thinkers lets other sites pass', async (t) => {
  const share = { site: 'one', thinkers: 1 };
  const queue = queueOf(100, page('a', { share }), page('b', { share }), page('c'));
  const first = queue.takeBatch(1);
  t.strictSame([first, queue.takeBatch(1), queue.takeBatch(1)].map(names), ['a', 'c', '']);
  queue.finished(first, 1, 100);
  t.equal(names(queue.takeBatch(1)), 'b');
});

t.test('unstarted tasks go back to the head of the queue, and their bytes count again', async (t) => {
  const queue = queueOf(1, page('a'), page('b'), page('c', { length: 12 << 20 }), page('d'));
  const batch = queue.takeBatch(1);
  t.strictSame([names(batch), queue.isFull], ['abc', false]);
  queue.finished(batch, 1, 1);
  t.strictSame([queue.isFull, names(queue.takeBatch(1))], [true, 'bc']);
});
