// The pages whose records do not count, by id, so that reading records needs no rows.

import type { Generation, StoreReads, Transaction } from './Storage.js';

const DUPLICATES = 'duplicates';
const LEFT_OUT = 'leftOut';

/** The rows with a `leftOut`, and the collections that do without their records. */
export interface LeftOutPages {
  ids: number[];
  collections: string[];
}

async function read<T>(store: StoreReads, group: string, generation: Generation, none: T): Promise<T> {
  const stored = (await store.values(group, [generation])).get(generation);
  return stored === undefined ? none : JSON.parse(stored);
}

function save(transaction: Transaction, group: string, generation: Generation, value: unknown): Promise<void> {
  return transaction.saveValues(group, new Map([[generation, JSON.stringify(value)]]));
}

/** The rows with a `duplicateOf`. */
export function duplicateIds(store: StoreReads, generation: Generation): Promise<number[]> {
  return read(store, DUPLICATES, generation, []);
}

export function saveDuplicateIds(transaction: Transaction, generation: Generation, ids: number[]): Promise<void> {
  return save(transaction, DUPLICATES, generation, ids);
}

export function leftOutPages(store: StoreReads, generation: Generation): Promise<LeftOutPages> {
  return read(store, LEFT_OUT, generation, { ids: [], collections: [] });
}

/** Whether the pages have been judged, by a run with the present settings. */
export async function arePagesJudged(store: StoreReads): Promise<boolean> {
  return (await leftOutPages(store, 'current')).collections.length > 0;
}

export function saveLeftOutPages(transaction: Transaction, pages: LeftOutPages): Promise<void> {
  return save(transaction, LEFT_OUT, 'current', pages);
}

export async function snapshotOmittedPages(transaction: Transaction): Promise<void> {
  await saveDuplicateIds(transaction, 'previous', await duplicateIds(transaction, 'current'));
  await save(transaction, LEFT_OUT, 'previous', await leftOutPages(transaction, 'current'));
}
