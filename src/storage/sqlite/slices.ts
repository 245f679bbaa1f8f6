import { setImmediate as nextTurn } from 'node:timers/promises';

const SLICE = 128;

/**
 * SQLite blocks the main thread, and a spider that has finished waits for that thread. So a long list is worked through
 * in slices, with a turn of the event loop between them.
 */
export async function inSlices<T>(items: T[], work: (slice: T[]) => void): Promise<void> {
  for (let start = 0; start < items.length; start += SLICE) {
    if (start > 0) await nextTurn();
    work(items.slice(start, start + SLICE));
  }
}
