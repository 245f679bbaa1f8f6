// Rows are found by key. So that a URL without a GET row can be looked up too, the first request to it is noted.
import { digestOf, keyOfRow } from '../../model/requests.js';
import type { Row } from '../../model/rows.js';
import type { StoreReads, Transaction } from './Storage.js';

const GROUP = 'first requests';

/**
 * Takes the rows that a run has just reached. A request from the same URL is a later page of a pagination, and is
 * skipped.
 */
export async function noteFirstRequests(transaction: Transaction, rows: Row[]): Promise<void> {
  const first = rows.filter(({ url, referrer, notes }) => notes.request?.digest !== undefined && referrer !== url);
  if (first.length === 0) return;
  await transaction.saveValues(GROUP, new Map(first.reverse().map((row) => [digestOf(row.url), keyOfRow(row)])));
}

export async function firstRequestTo(store: StoreReads, url: string, sinceRun: number): Promise<Row | undefined> {
  const keys = [...(await store.values(GROUP, [digestOf(url)])).values()];
  return keys.length === 0 ? undefined : (await store.rowsByKey(keys)).find(({ run }) => run >= sinceRun);
}
