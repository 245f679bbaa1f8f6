import { type Comparison, isMostly } from '../../html/signature/compare.js';

/** Further blocks are not followed, and so count as lost. */
const MOST_BLOCKS = 1_000_000;

/** Follows blocks from one old page to another. A copy that stood elsewhere before is no sign that a block has moved. */
export class Moves {
  /** How many more pages have each block than before. */
  readonly #balance = new Map<number, number>();

  add({ lost, added }: Comparison): void {
    for (const block of lost) this.#count(block, -1);
    for (const block of added) this.#count(block, 1);
  }

  /** Whether other pages have gained most of what this one has lost. */
  hasMoved({ lost }: Comparison): boolean {
    return isMostly(lost, (block) => (this.#balance.get(block) ?? -1) >= 0);
  }

  #count(block: number, step: number): void {
    const balance = this.#balance.get(block);
    if (balance !== undefined || this.#balance.size < MOST_BLOCKS) this.#balance.set(block, (balance ?? 0) + step);
  }
}
