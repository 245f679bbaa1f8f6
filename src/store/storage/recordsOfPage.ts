import type { Generation, StoreReads } from './Storage.js';

/** The JSON lines that the page with this id has in a collection, if any. */
export async function recordsOfPage(
  store: StoreReads,
  collection: string,
  id: number,
  generation: Generation,
): Promise<string | undefined> {
  const [chunk] = await store.recordsAfter(collection, id - 1, 1, generation);
  return chunk?.position === id ? chunk.lines : undefined;
}
