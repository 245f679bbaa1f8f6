import { WITH_DATA } from '../../model/flags.js';
import type { Row } from '../../model/rows.js';
import { addressKey } from '../../model/url/addressKey.js';
import type { UnitOfWork } from '../../store/frontier/UnitOfWork.js';
import { duplicateIds, saveDuplicateIds } from '../../store/storage/omittedPages.js';
import { contentOf, type DuplicateIndex } from './DuplicateIndex.js';
import { type Duplicate, representativeOf } from './representative.js';

function hashIn({ notes: { copy } }: Row): string | undefined {
  return copy?.signature?.content === undefined ? copy?.hash : copy.signature.steadyHash;
}

/** Without a hash, only a checksum says that a page is a duplicate, which is too weak a reason to drop its records. */
async function mayBeMarked({ transaction }: UnitOfWork, row: Row, collections: string[]): Promise<boolean> {
  if (contentOf(row) === 0) return false;
  if (hashIn(row) !== undefined || row.notes.copy?.state === 'FETCHED') return true;
  for (const collection of collections) {
    const [next] = await transaction.recordsAfter(collection, row.id - 1, 1, 'current');
    if (next?.position === row.id) return false;
  }
  return true;
}

/**
 * Equal for duplicates, which have the same content, and either the same URL but for its spelling or the same canonical
 * URL.
 */
function duplicateKey(row: Row): string {
  const { url, flags, grant, notes } = row;
  const { canonical, content, outline } = notes.copy?.signature ?? {};
  // A page's records also depend on the data that came with its link, and on whether it was only checked.
  const given = JSON.stringify(flags & WITH_DATA ? (notes.data ?? null) : null).replaceAll(`"${url}"`, '');
  const address = `${addressKey(canonical ?? url, content !== undefined)} ${notes.request?.digest}`;
  return `${contentOf(row)} ${hashIn(row) ?? outline} ${address} ${grant} ${given}`;
}

/** For the id of each duplicate, the URL of the page that stands for it. */
async function findRepresentatives(unit: UnitOfWork, candidates: number[]): Promise<Map<number, string>> {
  const representatives = new Map<number, string>();
  const groups = new Map<string, (Duplicate & { id: number })[]>();
  const collections = candidates.length > 0 ? await unit.transaction.collections() : [];
  for await (const rows of unit.rowsWith(candidates)) {
    for (const row of rows) {
      const { copy } = row.notes;
      if (copy?.shown?.repeats) representatives.set(row.id, copy.shown.repeats);
      if (!(await mayBeMarked(unit, row, collections))) continue;
      const key = duplicateKey(row);
      const duplicates = groups.get(key) ?? [];
      duplicates.push({
        id: row.id,
        url: row.url,
        canonical: copy?.signature?.canonical,
        isCurrent: copy?.run === unit.state.run,
      });
      groups.set(key, duplicates);
    }
  }
  const { origin } = new URL(unit.state.base.url);
  for (const duplicates of groups.values()) {
    const { url } = representativeOf(duplicates, origin);
    for (const duplicate of duplicates) if (duplicate.url !== url) representatives.set(duplicate.id, url);
  }
  return representatives;
}

/**
 * Sets `duplicateOf` on all pages of each group but one. Only rows that the index lacks are read to find the groups.
 */
export async function markDuplicates(unit: UnitOfWork, index: DuplicateIndex): Promise<void> {
  for await (const rows of unit.rowsWith(index.unknown(unit.state.nextId))) index.note(rows);
  const representatives = await findRepresentatives(unit, index.candidates());
  const earlier = await duplicateIds(unit.transaction, 'current');
  for await (const rows of unit.rowsWith([...new Set([...earlier, ...representatives.keys()])])) {
    for (const row of rows) {
      unit.edit(row);
      row.notes.duplicateOf = representatives.get(row.id);
    }
  }
  await saveDuplicateIds(unit.transaction, 'current', [...representatives.keys()]);
}
