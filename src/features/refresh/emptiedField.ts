import type { StoreReads } from '../../store/storage/Storage.js';

/** So many records of a collection stand for all. */
const SAMPLE_SIZE = 200;
const MOST_PAGES = 64;
/** A field that fewer records had is optional, and may well run empty. */
const LEAST_SHARE_FILLED = 0.9;
/** Beside one text so long, and so large a share of a record, the other fields are mere metadata. */
const LONG_TEXT = { length: 200, share: 0.6 };

export interface EmptiedField {
  collection: string;
  field: string;
  lost: number;
  of: number;
}

/** For each field, how many of the records have a text or a number in it, and the length of all those. */
function fillOf(records: object[]): Map<string, { count: number; length: number }> {
  const fields = new Map<string, { count: number; length: number }>();
  for (const [field, value] of records.flatMap(Object.entries)) {
    if (value === '' || (typeof value !== 'string' && typeof value !== 'number')) continue;
    const { count = 0, length = 0 } = fields.get(field) ?? {};
    fields.set(field, { count: count + 1, length: length + String(value).length });
  }
  return fields;
}

/** A field that nearly every record of the last run had, and that none has now. */
export async function emptiedField(store: StoreReads): Promise<EmptiedField | undefined> {
  for (const collection of await store.collections()) {
    if (collection.startsWith('.')) continue;
    const sample = async (version: 'previous' | 'current'): Promise<object[]> =>
      (await store.recordsAfter(collection, 0, MOST_PAGES, version))
        .flatMap(({ lines }) => lines.split('\n').filter(Boolean))
        .slice(0, SAMPLE_SIZE)
        .map((line) => JSON.parse(line));
    const [before, after] = [await sample('previous'), await sample('current')];
    const [was, is] = [fillOf(before), fillOf(after)];
    const lengths = Array.from(is.values(), ({ length }) => length);
    const total = lengths.reduce((sum, length) => sum + length, 0);
    const isOneText = Math.max(...lengths) > Math.max(after.length * LONG_TEXT.length, total * LONG_TEXT.share);
    if (after.length === 0 || isOneText) continue;
    for (const [field, { count }] of was) {
      if (count >= before.length * LEAST_SHARE_FILLED && !is.has(field))
        return { collection, field, lost: count, of: count };
    }
  }
  return undefined;
}
