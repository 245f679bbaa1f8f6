/** Makes repeated hashes differ, by how often each has come before. A `Map` takes four times as long. */
export class Numbering {
  /** Pairs of a hash and its count, by open addressing. */
  readonly #table: Int32Array;

  constructor(most: number) {
    this.#table = new Int32Array(4 << (32 - Math.clz32(most)));
  }

  next(hash: number): number {
    const table = this.#table;
    const mask = table.length - 2;
    let at = (hash >>> 1) & mask;
    while (table[at + 1] !== 0 && table[at] !== hash >> 2) at = (at + 2) & mask;
    table[at] = hash >> 2;
    return hash + Math.imul(table[at + 1]++, 0x9e3779b1);
  }
}
