import { crc32 } from 'node:zlib';
import { STARTING_POINT } from '../../model/flags.js';
import type { Row, StoredCopy } from '../../model/rows.js';
import { addressKey } from '../../model/url/addressKey.js';
import type { Visit } from '../../model/Visit.js';
import type { Commit } from '../../store/frontier/StorePart.js';
import { derivationsOf } from './derivations.js';
import { because } from './reasons.js';
import { DOUBT, FINDINGS } from './slots.js';
import { groupOf } from './variants.js';

const MOST_ADDRESSES = 1 << 20;

/** The next page of a series may lie past its end. */
function isNumbered(url: string, referrer: string | null): boolean {
  return referrer !== null && groupOf(referrer) === groupOf(url);
}

/** Marks the pages that the run's end has to judge. All others are content pages from the start. */
export class Doubts {
  /** Checksums of the addresses met, without their spelling. A page at one of them may be a duplicate. */
  readonly #addresses = new Set<number>();

  async note({ unit }: Commit, visits: [Row, Visit][]): Promise<void> {
    const read = visits.filter(([, { copy, parseResult }]) => copy && FINDINGS.in(parseResult));
    const derivations = await derivationsOf(
      unit,
      read.map(([row]) => row),
    );
    if (this.#addresses.size > MOST_ADDRESSES) this.#addresses.clear();
    read.forEach(([{ url, referrer, flags, notes }, { parseResult }], at) => {
      const copy = notes.copy as StoredCopy;
      const { declared, ...hints } = FINDINGS.in(parseResult) ?? {};
      const { canonical = url, noindex, shows, forwardsTo } = copy.signature ?? {};
      const doubt = { ...hints, ...derivations[at] };
      const isInDoubt =
        Object.keys(doubt).length > 0 ||
        canonical !== url ||
        noindex ||
        forwardsTo ||
        shows === 'login' ||
        url.includes('?') ||
        isNumbered(url, referrer);
      if (isInDoubt) DOUBT.put(copy, doubt);
      const isFirst = this.#addresses.size < this.#addresses.add(crc32(addressKey(url)) >> 1).size;
      const isSure = flags & STARTING_POINT || (!isInDoubt && isFirst);
      if (!isSure) notes.leftOut = because('content.doubt');
    });
  }
}
