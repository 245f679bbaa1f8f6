/** A set of whole numbers above 0, outside the JavaScript heap. */
export class KeySet {
  #slots = new Float64Array(1024);
  #size = 0;

  has(key: number): boolean {
    return this.#slots[this.#slotOf(key)] === key;
  }

  /** Returns whether the key is new. */
  add(key: number): boolean {
    if (this.has(key)) return false;
    if (++this.#size > this.#slots.length * 0.75) {
      const old = this.#slots;
      this.#slots = new Float64Array(old.length * 2);
      for (const known of old) if (known !== 0) this.#slots[this.#slotOf(known)] = known;
    }
    this.#slots[this.#slotOf(key)] = key;
    return true;
  }

  #slotOf(key: number): number {
    const mask = this.#slots.length - 1;
    let slot = key & mask;
    while (this.#slots[slot] !== 0 && this.#slots[slot] !== key) slot = (slot + 1) & mask;
    return slot;
  }
}
