import type { Generation, StoreReads, Transaction } from './Storage.js';

const GROUP = 'duplicates';

/** The ids of the rows that have a `duplicateOf`, so that reading records needs no rows. */
export async function duplicateIds(store: StoreReads, generation: Generation): Promise<number[]> {
  return JSON.parse((await store.values(GROUP, [generation])).get(generation) ?? '[]');
}

export function saveDuplicateIds(transaction: Transaction, generation: Generation, ids: number[]): Promise<void> {
  return transaction.saveValues(GROUP, new Map([[generation, JSON.stringify(ids)]]));
}
