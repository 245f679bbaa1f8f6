import { setImmediate as nextTurn } from 'node:timers/promises';

const ITEMS_PER_TURN = 1000;

/** Lets the main thread hear Ctrl-C, and keep a cluster's leases, during a long loop. */
export async function inTurns<T>(items: Iterable<T>, visit: (item: T) => void): Promise<void> {
  let count = 0;
  for (const item of items) {
    visit(item);
    if (++count % ITEMS_PER_TURN === 0) await nextTurn();
  }
}
