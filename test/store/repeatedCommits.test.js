import { setTimeout as sleep } from 'node:timers/promises';
import t from 'tap';
import { MainThreadCaller } from '../../build/src/features/cluster/MainThreadCaller.js';
import { NoveltyCheck } from '../../build/src/features/traps/NoveltyCheck.js';

await t.test('a transaction that is made again judges its pages as the first try did', async (t) => {
  const check = new NoveltyCheck();
  const attempt = async (state, stored) => {
    const pages = [1, 2, 3].map((id) => ({
      row: { url: `http://site.test/item?id=${id}`, referrer: null, notes: { copy: {} } },
      pattern: { key: 'item?id', prefix: 'item', parameters: [] },
      statements: { keys: [1], hashes: [id * 100], marks: [1] },
    }));
    const transaction = {
      values: async (_, keys) => new Map([...stored].filter(([key]) => keys.includes(key))),
      saveValues: async (_, values) => values.forEach((value, key) => void stored.set(key, value)),
    };
    await check.index.catchUp(transaction, state);
    await check.learn({ transaction, state, loadKeys() {} }, pages);
    return { state, stored, weak: pages.filter(({ row }) => row.notes.copy.hasWeakLinks).length };
  };
  const [first, second] = [await attempt({}, new Map()), await attempt({}, new Map())];
  t.strictSame([first.weak, second], [0, first]);
  t.equal((await attempt(second.state, second.stored)).weak, 3, 'what is committed is remembered');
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
