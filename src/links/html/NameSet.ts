const LETTERS = 32;

/** Finds a name of letters among bytes, in either case, without making a string of them. */
export class NameSet {
  /** A trie: for each node, the node that each letter leads to. Node 0 is a dead end, and 1 the root. */
  readonly #next: Uint16Array;
  readonly #names: (string | undefined)[] = [undefined, undefined];

  constructor(names: readonly string[]) {
    this.#next = new Uint16Array((names.join('').length + 2) * LETTERS);
    for (const name of names) {
      let node = 1;
      for (const code of Buffer.from(name)) {
        const edge = node * LETTERS + (code % LETTERS);
        this.#next[edge] ||= this.#names.push(undefined) - 1;
        node = this.#next[edge];
      }
      this.#names[node] = name;
    }
  }

  find(bytes: Buffer, start: number, end: number): string | undefined {
    const next = this.#next;
    let node = 1;
    for (let at = start; at < end && node !== 0; at++) {
      const code = bytes[at];
      node = (code & 0xc0) === 0x40 ? next[node * LETTERS + (code & (LETTERS - 1))] : 0;
    }
    return this.#names[node];
  }
}
