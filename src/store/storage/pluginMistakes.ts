import { digest } from '../../config/digest.js';
import { UNREAD } from '../../model/rows.js';
import { parseStored } from './damage.js';
import type { Storage, StoreReads, Transaction } from './Storage.js';

// The mistakes of plugins that no page's commit could carry, such as a listener's. They count until the run is over.

const GROUP = 'plugin mistakes';
const PAGES_PER_READ = 500;

/** `page` is the URL of a page whose links and records the mistake has put in doubt. */
export function saveMistake(storage: Storage, message: string, page: string = ''): Promise<void> {
  // As JSON, since PostgreSQL takes no NUL; and under a digest, since it takes no long key.
  const value = JSON.stringify([message, page]);
  return storage.transact((transaction) => transaction.saveValues(GROUP, new Map([[digest(value), value]])));
}

async function storedMistakes(store: StoreReads): Promise<[message: string, page: string][]> {
  return Array.from((await store.values(GROUP)).values(), (value) => parseStored(value));
}

export async function readMistakes(store: StoreReads): Promise<string[]> {
  return (await storedMistakes(store)).map(([message]) => message).sort();
}

/** For a new run, which has to read the pages in doubt again, changed or not. */
export async function forgetMistakes(transaction: Transaction): Promise<void> {
  const pages = (await storedMistakes(transaction)).flatMap(([, page]) => page || []);
  while (pages.length > 0) {
    const rows = await transaction.rowsByKey(pages.splice(-PAGES_PER_READ));
    for (const { notes } of rows) if (notes.copy) notes.copy.reading = UNREAD;
    await transaction.updateRows(rows);
  }
  await transaction.removeValues(GROUP);
}
