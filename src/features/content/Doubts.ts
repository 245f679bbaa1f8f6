import { crc32 } from 'node:zlib';
import type { Row, StoredCopy } from '../../model/rows.js';
import { addressKey } from '../../model/url/addressKey.js';
import type { Visit } from '../../model/Visit.js';
import type { Commit } from '../../store/frontier/StorePart.js';
import { derivationsOf } from './derivations.js';
import { namesView } from './kinds.js';
import { isNamedByUser } from './named.js';
import { because } from './reasons.js';
import { DOUBT, FINDINGS } from './slots.js';
import { groupOf } from './variants.js';

const MOST_MET = 1 << 20;

/** The next page of a series may lie past its end. */
function isNumbered(url: string, referrer: string | null): boolean {
  return referrer !== null && groupOf(referrer) === groupOf(url);
}

/** Marks the pages that the run's end has to judge. All others are content pages from the start. */
export class Doubts {
  /** Checksums of the addresses met, without their spelling, and of the pages' longest sentences. */
  readonly #met = new Set<number>();

  async note({ unit }: Commit, visits: [Row, Visit][]): Promise<void> {
    const read = visits.filter(([, { copy, parseResult }]) => copy && FINDINGS.in(parseResult));
    const derivations = await derivationsOf(
      unit,
      read.map(([row]) => row),
    );
    if (this.#met.size > MOST_MET) this.#met.clear();
    read.forEach(([{ url, referrer, flags, notes }, { parseResult }], at) => {
      const copy = notes.copy as StoredCopy;
      const { declared, sentence, ...hints } = FINDINGS.in(parseResult) ?? {};
      const { canonical = url, noindex, shows, forwardsTo } = copy.signature ?? {};
      const kind = derivations[at]?.kind;
      const isSuspect =
        Object.keys(hints).length > 0 || canonical !== url || noindex || forwardsTo || shows === 'login';
      // Its address leaves it open whether the page is its own.
      const mayRepeat = kind !== undefined || url.includes('?') || isNumbered(url, referrer);
      if (isSuspect || mayRepeat) DOUBT.put(copy, { ...hints, ...derivations[at] });
      const isFirst = this.#isNew(crc32(addressKey(url)));
      const hasOwnProse = sentence !== undefined && this.#isNew(sentence) && !namesView(kind ?? '');
      const isSure = isNamedByUser({ flags, referrer }) || (isFirst && !isSuspect && (hasOwnProse || !mayRepeat));
      if (!isSure) notes.leftOut = because('content.doubt');
    });
  }

  #isNew(checksum: number): boolean {
    return this.#met.size < this.#met.add(checksum >> 1).size;
  }
}
