import { setTimeout as sleep } from 'node:timers/promises';
import t from 'tap';
import { MainThreadCaller } from '../../build/src/features/cluster/MainThreadCaller.js';
import { TrapCheck } from '../../build/src/features/traps/TrapCheck.js';

await t.test('a transaction that is made again judges its pages as the first try did', async (t) => {
  const traps = new TrapCheck();
  const attempt = async () => {
    const visits = [1, 2, 3].map((id) => [
      { url: `http://site.test/item?id=${id}`, depth: 1, notes: { copy: { run: 1, signature: {} } } },
      { parseResult: { features: { traps: { blocks: [id * 100], reflected: [], checksum: id } } } },
    ]);
    const saved = [];
    const transaction = { values: async () => new Map(), saveValues: async (_, values) => saved.push(...values) };
    const observations = await traps.learn({ transaction, state: { run: 1 }, loadKeys() {}, byKey() {} }, visits);
    return { observations, saved, weak: visits.filter(([{ notes }]) => notes.copy.hasWeakLinks).length };
  };
  const [first, second] = [await attempt(), await attempt()];
  t.strictSame([first.weak, second.weak, second.saved], [0, 0, first.saved]);
  traps.remember(second.observations);
  t.equal((await attempt()).weak, 3, 'what is committed is remembered');
});

await t.test('a commit lets go while the main thread is busy, but not for a slow response', async (t) => {
  const steps = [];
  const free = sleep(600).then(() => void steps.push('free'));
  const caller = new MainThreadCaller(() => free);
  const commit = () => {
    steps.push('lock');
    return caller.call(() => free.then(() => sleep(700, 'answer'))).finally(() => steps.push('unlock'));
  };
  t.strictSame([await caller.persist(commit), steps], ['answer', ['lock', 'unlock', 'free', 'lock', 'unlock']]);
});
