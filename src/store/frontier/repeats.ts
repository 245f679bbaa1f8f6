import { type Row, UNREAD } from '../../model/rows.js';
import type { UnitOfWork } from './UnitOfWork.js';

/** The group of stored values with the first page of each identity. It is emptied when a run is complete. */
export const SHOWN = 'shown pages';

/**
 * Records the identity that a page gave to `page.identify`, and returns whether another page of this run had it first.
 * A page with an identity is read anew in each run, since it holds the token or cursor for the next page.
 */
export async function isRepeat({ transaction }: UnitOfWork, row: Row, identity: string): Promise<boolean> {
  const { copy } = row.notes;
  if (!copy) return false;
  const name = `${row.run} ${identity}`;
  const stored = (await transaction.values(SHOWN, [name])).get(name);
  const [id, url]: [number, string] = stored === undefined ? [row.id, row.url] : JSON.parse(stored);
  if (stored === undefined) await transaction.saveValues(SHOWN, new Map([[name, JSON.stringify([id, url])]]));
  copy.reading = UNREAD;
  copy.shown = id === row.id ? {} : { repeats: url };
  return id !== row.id;
}
