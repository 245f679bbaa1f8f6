import type { Blocks } from './blocks.js';
import { IN_LANDMARK } from './codes.js';

const LEAST_PAGES = 3;
const LEAST_SHARE = 1 / 3;

/** Whether what so many pages of a sample have is part of their frame. */
export function isSharedByMost(pages: number, sampleSize: number): boolean {
  return pages >= Math.max(sampleSize > LEAST_PAGES ? LEAST_PAGES : 2, sampleSize * LEAST_SHARE);
}

/** What the pages of a site have in common, such as its menus and its footer, learnt from a sample of them. */
export class Frame {
  readonly #pagesByBlock = new Map<number, number>();
  readonly #size: number;
  readonly #exists: boolean;

  constructor(sample: Blocks[]) {
    for (const { all } of sample) for (const block of all) this.#pagesByBlock.set(block, this.#pagesWith(block) + 1);
    this.#size = sample.length;
    this.#exists =
      sample.length >= LEAST_PAGES && [...this.#pagesByBlock.keys()].some((block) => this.#isShared(block));
  }

  has(block: number): boolean {
    return (block & IN_LANDMARK) !== 0 || this.#isShared(block);
  }

  /** Whether any page of the sample has the block. */
  knows(block: number): boolean {
    return this.#pagesByBlock.has(block);
  }

  isOnSeveral(block: number): boolean {
    return this.#pagesWith(block) > 1;
  }

  /** Whether the site has a frame, and the page shows none of it. */
  isMissingFrom({ all }: Blocks): boolean {
    return this.#exists && !all.some((block) => this.#isShared(block));
  }

  #isShared(block: number): boolean {
    return isSharedByMost(this.#pagesWith(block), this.#size);
  }

  #pagesWith(block: number): number {
    return this.#pagesByBlock.get(block) ?? 0;
  }
}
