import type { Row } from '../../model/rows.js';

const NUMBERS_PER_SLOT = 3;
const FIRST_SLOTS = 1 << 15;
/** 96 MB. When this many slots are three quarters full, the cache starts over. */
const MOST_SLOTS = 1 << 23;

/**
 * Remembers, outside the JavaScript heap, how this run has reached the rows it has met, so that most links cost no
 * look-up in the store. A row's depth only falls and its flags only grow, so an outdated entry is still safe.
 */
export class SeenCache {
  /** Open addressing. A slot is a URL's `high` and `low`, and its row's id, which is never 0. */
  #slots = new Int32Array(FIRST_SLOTS * NUMBERS_PER_SLOT);
  #used = 0;
  #depths = new Uint32Array(FIRST_SLOTS);
  #flags = new Uint16Array(FIRST_SLOTS);

  /** The id of the URL's row, or 0 if the cache does not have it. */
  idOf(high: number, low: number): number {
    return this.#slots[slotFor(this.#slots, high, low) + 2] >>> 0;
  }

  /** Whether a link at this depth and by these flags would tell the row nothing new. */
  covers(id: number, depth: number, flags: number): boolean {
    return id < this.#flags.length && (this.#flags[id] & flags) === flags && this.#depths[id] <= depth;
  }

  rememberUrl(high: number, low: number, id: number): void {
    if (this.#used * NUMBERS_PER_SLOT >= this.#slots.length * 0.75) this.#grow();
    if (place(this.#slots, high, low, id)) this.#used++;
  }

  rememberDepthAndFlags({ id, depth, hops, flags }: Row): void {
    // A plain link to the target of a redirect lowers its hops, so the cache must not cover that link.
    if (hops > 0) return;
    if (id >= this.#flags.length) {
      const [depths, allFlags] = [this.#depths, this.#flags];
      this.#depths = new Uint32Array(id * 2);
      this.#flags = new Uint16Array(id * 2);
      this.#depths.set(depths);
      this.#flags.set(allFlags);
    }
    this.#depths[id] = depth;
    this.#flags[id] = flags;
  }

  #grow(): void {
    const old = this.#slots;
    if (old.length >= MOST_SLOTS * NUMBERS_PER_SLOT) {
      old.fill(0);
      this.#used = 0;
      return;
    }
    this.#slots = new Int32Array(old.length * 2);
    for (let at = 0; at < old.length; at += NUMBERS_PER_SLOT) {
      if (old[at + 2] !== 0) place(this.#slots, old[at], old[at + 1], old[at + 2]);
    }
  }
}

/** The slot that holds the URL, or the free one where it belongs. */
function slotFor(slots: Int32Array, high: number, low: number): number {
  const mask = slots.length / NUMBERS_PER_SLOT - 1;
  for (let slot = low & mask; ; slot = (slot + 1) & mask) {
    const at = slot * NUMBERS_PER_SLOT;
    if (slots[at + 2] === 0 || (slots[at] === high && slots[at + 1] === low)) return at;
  }
}

/** Returns whether the slot was free. */
function place(slots: Int32Array, high: number, low: number, id: number): boolean {
  const at = slotFor(slots, high, low);
  const free = slots[at + 2] === 0;
  slots[at] = high;
  slots[at + 1] = low;
  slots[at + 2] = id;
  return free;
}
