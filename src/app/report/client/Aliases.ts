import type { AliasRow } from './data.js';

const MOST_HOPS = 20;

/** Tells which page a link counts for. The report's writer and its script both ask. */
export class Aliases {
  readonly #originals = new Map<number, number>();
  readonly #next = new Map<number, number>();

  constructor(rows: AliasRow[]) {
    for (const [from, to, kind] of rows) (kind === 'duplicate' ? this.#originals : this.#next).set(from, to);
  }

  originalOf(resource: number): number {
    return this.#originals.get(resource) ?? resource;
  }

  /** The page at the link's address, and each that it redirects to or names as its canonical. */
  reachedBy(resource: number): number[] {
    const reached = [this.originalOf(resource)];
    for (let next = this.#next.get(reached[0]); next !== undefined && reached.length < MOST_HOPS; ) {
      const page = this.originalOf(next);
      if (reached.includes(page)) break;
      reached.push(page);
      next = this.#next.get(page);
    }
    return reached;
  }
}
