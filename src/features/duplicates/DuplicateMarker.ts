import { createHash } from 'node:crypto';
import { WITH_DATA } from '../../model/flags.js';
import type { Row, StoredCopy } from '../../model/rows.js';
import { addressKey } from '../../model/url/addressKey.js';
import { type NoiseJudge, piecesOf } from '../../store/frontier/NoiseJudge.js';
import type { UnitOfWork } from '../../store/frontier/UnitOfWork.js';
import { duplicateIds, saveDuplicateIds } from '../../store/storage/omittedPages.js';
import { recordsOfPage } from '../../store/storage/recordsOfPage.js';
import { type DuplicateIndex, holdsPage } from './DuplicateIndex.js';
import { representativeOf } from './representative.js';

/** A page is compared with no more others. Where all pages name one canonical address, they would be many. */
const MOST_COMPARED = 4;

/** Equal for the pages that may be duplicates: the same URL but for its spelling, or the same canonical URL. */
function groupKey({ url, flags, grant, notes }: Row): string {
  const { canonical, outline } = notes.copy?.signature ?? {};
  // A page's records also depend on the data that came with its link, and on whether it was only checked.
  const given = JSON.stringify(flags & WITH_DATA ? (notes.data ?? null) : null).replaceAll(`"${url}"`, '');
  return `${outline} ${addressKey(canonical ?? url)} ${notes.request?.digest} ${grant} ${given}`;
}

const copyOf = ({ notes }: Row): StoredCopy => notes.copy as StoredCopy;

/** Finds the duplicates of one run, and marks them. */
export class DuplicateMarker {
  #collections: string[] | undefined;

  /** With `keepsContent`, a page is no duplicate if it has records that the other lacks. */
  constructor(
    private readonly unit: UnitOfWork,
    private readonly judge: NoiseJudge,
    private readonly keepsContent: boolean,
  ) {}

  /** Sets `duplicateOf` on all pages of each group but one. Only rows that the index lacks are read to find the groups. */
  async mark(index: DuplicateIndex): Promise<void> {
    const { unit } = this;
    for await (const rows of unit.rowsWith(index.unknown(unit.state.nextId))) index.note(rows);
    const representatives = await this.#representatives(index.candidates());
    const earlier = await duplicateIds(unit.transaction, 'current');
    for await (const rows of unit.rowsWith([...new Set([...earlier, ...representatives.keys()])])) {
      for (const row of rows) {
        unit.edit(row);
        row.notes.duplicateOf = representatives.get(row.id);
      }
    }
    await saveDuplicateIds(unit.transaction, 'current', [...representatives.keys()]);
  }

  /** For the id of each duplicate, the URL of the page that stands for it. */
  async #representatives(candidates: number[]): Promise<Map<number, string>> {
    const representatives = new Map<number, string>();
    const groups = new Map<string, number[]>();
    for await (const rows of this.unit.rowsWith(candidates)) {
      for (const row of rows) {
        const repeats = row.notes.copy?.shown?.repeats;
        if (repeats) representatives.set(row.id, repeats);
        if (!holdsPage(row)) continue;
        const key = groupKey(row);
        if (!groups.get(key)?.push(row.id)) groups.set(key, [row.id]);
      }
    }
    const { run, base } = this.unit.state;
    for (const ids of groups.values()) {
      if (ids.length < 2) continue;
      for (const alike of await this.#alikeAmong(await this.unit.transaction.rowsById(ids))) {
        const { url } = representativeOf(alike, run, new URL(base.url).origin);
        for (const row of alike) if (row.url !== url) representatives.set(row.id, url);
      }
    }
    return representatives;
  }

  async #alikeAmong(rows: Row[]): Promise<Row[][]> {
    const byContent = new Map<string, Row[]>();
    const sets: Row[][] = [];
    for (const row of rows.sort((a, b) => a.url.length - b.url.length || (a.url < b.url ? -1 : 1))) {
      const keys = await this.#contentKeys(row);
      const set =
        keys.map((key) => byContent.get(key)).find(Boolean) ?? (await this.#alikeButForNoise(row, sets)) ?? [];
      if (set.push(row) === 1) sets.push(set);
      for (const key of keys) byContent.set(key, set);
    }
    return sets;
  }

  /** Pages that share one of these have the same bytes, or the same content and records. */
  async #contentKeys(row: Row): Promise<string[]> {
    const { hash, checksum, size, signature, records } = copyOf(row);
    // A checksum alone is too weak a reason to drop records.
    const keys = hash !== undefined || !records ? [`bytes ${hash} ${checksum} ${size}`] : [];
    if (signature?.content === undefined || signature.shell) return keys;
    return [...keys, `content ${signature.content} ${records && this.keepsContent ? await this.#recordsOf(row) : ''}`];
  }

  /** A hash of the page's records, without its own address. */
  async #recordsOf({ id, url }: Row): Promise<string> {
    const { transaction } = this.unit;
    this.#collections ??= (await transaction.collections()).filter((name) => !name.startsWith('.'));
    const hash = createHash('sha256');
    for (const collection of this.#collections) {
      const lines = await recordsOfPage(transaction, collection, id, 'current');
      if (lines !== undefined) hash.update(lines.replaceAll(`${url}#`, '#').replaceAll(`"${url}"`, ''));
    }
    return hash.digest('base64');
  }

  async #alikeButForNoise(row: Row, sets: Row[][]): Promise<Row[] | undefined> {
    const { transaction } = this.unit;
    const others = sets
      .slice(0, MOST_COMPARED)
      .filter(([first]) => copyOf(first).signature?.content !== copyOf(row).signature?.content);
    const pieces = others.length > 0 ? await piecesOf(transaction, row.id, 'current') : undefined;
    for (const set of pieces ? others : []) {
      const first = await piecesOf(transaction, set[0].id, 'current');
      if (first && pieces && (await this.judge.areAlike(set[0], first.withoutQueries, pieces.withoutQueries)))
        return set;
    }
    return undefined;
  }
}
