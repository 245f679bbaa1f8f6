import { copyBytes } from '../../model/threads/sharedMemory.js';
import {
  FLAGS,
  HIGH,
  LOW,
  NUMBERS_PER_LINK,
  type PackedLinks,
  URL_END,
  urlAt,
  urlStart,
} from '../../model/url/PackedLinks.js';
import { originOf, type Target } from '../../model/url/target.js';

/** The targets from `first` up to `end` of a packed block. No string or object is made for one until it is asked for. */
export class TargetList implements Iterable<Target> {
  constructor(
    /** In place of its flags, each target has 1 if it starts with `sitePrefix`, and else 0. */
    private readonly packed: PackedLinks,
    private readonly first: number,
    private readonly end: number,
    readonly sitePrefix: string,
  ) {}

  get length(): number {
    return this.end - this.first;
  }

  get urlBytes(): number {
    return urlStart(this.packed, this.end) - urlStart(this.packed, this.first);
  }

  /** Sets the links of `to` from `index` on, with the flags `within` on the site and `across` elsewhere. */
  copyTo(to: PackedLinks, index: number, within: number, across: number): void {
    const { packed, first, end } = this;
    const [from, start] = [urlStart(packed, first), urlStart(to, index)];
    copyBytes(packed.urls.subarray(from, urlStart(packed, end)), to.urls, start);
    const { numbers } = to;
    const source = packed.numbers;
    let at = index * NUMBERS_PER_LINK;
    for (let link = first * NUMBERS_PER_LINK; link < end * NUMBERS_PER_LINK; link += NUMBERS_PER_LINK) {
      numbers[at + HIGH] = source[link + HIGH];
      numbers[at + LOW] = source[link + LOW];
      numbers[at + FLAGS] = source[link + FLAGS] ? within : across;
      numbers[at + URL_END] = source[link + URL_END] + start - from;
      at += NUMBERS_PER_LINK;
    }
  }

  *[Symbol.iterator](): Iterator<Target> {
    const { numbers } = this.packed;
    for (let index = this.first; index < this.end; index++) {
      const url = urlAt(this.packed, index);
      const at = index * NUMBERS_PER_LINK;
      yield { url, origin: originOf(url), high: numbers[at + HIGH], low: numbers[at + LOW] };
    }
  }
}
