import { crc32 } from 'node:zlib';
import type { Row } from '../../model/rows.js';
import { placeKey } from '../../model/url/addressKey.js';

const UNKNOWN = 0;
const NO_PAGE = -1;
const REPEAT = -2;

export function holdsPage({ notes: { copy } }: Row): boolean {
  return copy?.checksum !== undefined && copy.redirectTo === null && copy.cause === null && !copy.shown?.repeats;
}

/** A number that duplicates share: their title and headings, or else their bytes, mixed with their path. */
function groupKeyOf(row: Row): number {
  const { signature, shown, checksum = 0 } = row.notes.copy ?? {};
  if (!holdsPage(row)) return shown?.repeats ? REPEAT : NO_PAGE;
  return (
    1 + (signature ? (signature.outline ?? 0) : checksum) + crc32(placeKey(signature?.canonical ?? row.url)) * 2 ** 20
  );
}

/** Finds the few rows that may be duplicates, with 8 bytes for each row and no URL. */
export class DuplicateIndex {
  #groupKeys = new Float64Array(1024);

  note(rows: Row[]): void {
    for (const row of rows) {
      if (row.id >= this.#groupKeys.length) {
        const groupKeys = new Float64Array(row.id * 2);
        groupKeys.set(this.#groupKeys);
        this.#groupKeys = groupKeys;
      }
      this.#groupKeys[row.id] = groupKeyOf(row);
    }
  }

  /** The ids below `end` that have not been noted. */
  unknown(end: number): number[] {
    const ids: number[] = [];
    for (let id = 1; id < end; id++) if ((this.#groupKeys[id] ?? UNKNOWN) === UNKNOWN) ids.push(id);
    return ids;
  }

  /** The ids of the rows that share their group key, or repeat another page of a paginated list. */
  candidates(): number[] {
    const sorted = this.#groupKeys.toSorted();
    const shared = new Set(
      sorted.filter((groupKey, at) => groupKey === REPEAT || (groupKey > 0 && groupKey === sorted[at - 1])),
    );
    const ids: number[] = [];
    this.#groupKeys.forEach((groupKey, id) => void (shared.has(groupKey) && ids.push(id)));
    return ids;
  }
}
