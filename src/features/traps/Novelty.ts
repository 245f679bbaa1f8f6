import { crc32 } from 'node:zlib';
import type { Family } from './family.js';
import type { Yield } from './slots.js';

/** About 30 MB. Forgetting only makes some pages look new once more. */
const MOST_REMEMBERED = 1 << 20;
/** A family with this many pages of real news has shown what its content looks like. */
const LEAST_NEWS = 3;

/** Remembers what the pages of each stem have said, for as long as this process runs. */
export class Novelty {
  readonly #seen = new Set<number>();
  readonly #history = new Map<string, { news: number; echoes: number }>();

  /** A draft knows what `earlier` knows, and leaves that unchanged until it is absorbed. */
  constructor(private readonly earlier?: Novelty) {}

  /**
   * Whether the page says something that none of its stem has. "Item 17" at `?id=17` and "Page 17" at `?page=17` only
   * echo the address, which counts unless the family has mostly had more to say.
   */
  isFruitful({ stem, key }: Family, { blocks, echoes }: Yield): boolean {
    const known = this.earlier ? this.earlier.#history.get(key) : undefined;
    const history = this.#history.get(key) ?? { news: 0, echoes: 0, ...known };
    this.#history.set(key, history);
    const [hasNews, hasEcho] = [this.#addAll(stem, blocks), this.#addAll(stem, echoes)];
    if (hasNews) history.news++;
    else if (hasEcho && history.news < Math.max(LEAST_NEWS, history.echoes)) history.echoes++;
    else return false;
    return true;
  }

  absorb(draft: Novelty): void {
    if (this.#seen.size + this.#history.size * 8 > MOST_REMEMBERED) {
      this.#seen.clear();
      this.#history.clear();
    }
    for (const sign of draft.#seen) this.#seen.add(sign);
    for (const [key, history] of draft.#history) this.#history.set(key, history);
  }

  #addAll(stem: string, checksums: number[]): boolean {
    const [salt, before] = [crc32(stem), this.#seen.size];
    const known = this.earlier ? this.earlier.#seen : undefined;
    for (const checksum of checksums) {
      // Thirty-one bits stay small integers, which need no memory of their own.
      const sign = (checksum ^ salt) >> 1;
      if (!known?.has(sign)) this.#seen.add(sign);
    }
    return this.#seen.size > before;
  }
}
