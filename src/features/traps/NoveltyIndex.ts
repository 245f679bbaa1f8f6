import { crc32 } from 'node:zlib';
import type { PageChecksums } from './slots.js';
import type { UrlPattern } from './urlPattern.js';

/** About 30 MB. Forgetting only makes some pages look new once more. */
const MOST_REMEMBERED = 1 << 20;
/** After this many novel pages, a pattern has shown what its real content looks like. */
const LEAST_NOVEL_PAGES = 3;

/** Remembers the blocks seen under each URL prefix, for as long as this process runs. */
export class NoveltyIndex {
  readonly #seen = new Set<number>();
  readonly #history = new Map<string, { novel: number; reflected: number }>();

  /** With `earlier`, the index is a draft: it reads `earlier`, which stays unchanged until it absorbs the draft. */
  constructor(private readonly earlier?: NoveltyIndex) {}

  /**
   * Whether the page has a block that no page of its prefix had. "Item 17" at `?id=17` and "Page 17" at `?page=17` only
   * reflect the URL, which counts as novel unless most pages of the pattern had more to say.
   */
  isNovel({ prefix, key }: UrlPattern, { blocks, reflected }: PageChecksums): boolean {
    const known = this.earlier ? this.earlier.#history.get(key) : undefined;
    const history = this.#history.get(key) ?? { novel: 0, reflected: 0, ...known };
    this.#history.set(key, history);
    const [hasNewBlock, hasNewReflected] = [this.#addAll(prefix, blocks), this.#addAll(prefix, reflected)];
    if (hasNewBlock) history.novel++;
    else if (hasNewReflected && history.novel < Math.max(LEAST_NOVEL_PAGES, history.reflected)) history.reflected++;
    else return false;
    return true;
  }

  absorb(draft: NoveltyIndex): void {
    if (this.#seen.size + this.#history.size * 8 > MOST_REMEMBERED) {
      this.#seen.clear();
      this.#history.clear();
    }
    for (const salted of draft.#seen) this.#seen.add(salted);
    for (const [key, history] of draft.#history) this.#history.set(key, history);
  }

  #addAll(prefix: string, checksums: number[]): boolean {
    const [salt, before] = [crc32(prefix), this.#seen.size];
    const known = this.earlier ? this.earlier.#seen : undefined;
    for (const checksum of checksums) {
      // Thirty-one bits stay small integers, which need no memory of their own.
      const salted = (checksum ^ salt) >> 1;
      if (!known?.has(salted)) this.#seen.add(salted);
    }
    return this.#seen.size > before;
  }
}
