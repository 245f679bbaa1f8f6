// Noise is what changes when one URL is fetched twice: a clock, a counter, a request's id, a random tip.

/** Pieces of a page, each with its key and its hash. */
export interface KeyedPieces {
  keys: ArrayLike<number>;
  hashes: ArrayLike<number>;
}

/** What two answers for one URL have shown, as halves of keys. */
export interface NoiseSample {
  varying: number[];
  steady: number[];
}

/** A piece that begins with other words each time is known by its place alone, which is too little after one page. */
const LEAST_PAGES_BY_PLACE = 2;
const IS_STEADY = -1;
const BY_LEAD = 1 << 16;

/**
 * A key finds a piece again on another page. Its lower half stands for the markup around the piece, and its upper half
 * for that and its first word, if it has one. Each is numbered among its like. Neither is 0 where it is known.
 */
export function keyOf(byPlace: number, byLead: number | undefined): number {
  return (byPlace >>> 16 || 1) | (byLead === undefined ? 0 : (byLead >>> 16 || 1) << 16);
}

const placeIn = (key: number): number => key & 0xffff;
const leadIn = (key: number): number => (key >>> 16) | BY_LEAD;

export function sampleNoise(first: KeyedPieces, second: KeyedPieces): NoiseSample {
  const sample: NoiseSample = { varying: [], steady: [] };
  for (const [one, other] of [
    [first, second],
    [second, first],
  ]) {
    const [hashes, leads] = [new Set(Array.from(other.hashes)), new Set(Array.from(other.keys, leadIn))];
    Array.from(one.keys).forEach((key, index) => {
      if (hashes.has(one.hashes[index])) sample.steady.push(placeIn(key));
      else if (key !== 0) sample.varying.push(key >>> 16 !== 0 && leads.has(leadIn(key)) ? leadIn(key) : placeIn(key));
    });
  }
  const varying = new Set(sample.varying);
  return { varying: [...varying], steady: [...new Set(sample.steady)].filter((half) => !varying.has(half)) };
}

/** The noise of one site. */
export class Noise {
  /** For each half of a key, on how many pages it has varied. */
  readonly #pages: Map<number, number>;

  constructor(stored = '[]') {
    this.#pages = new Map(JSON.parse(stored));
  }

  /** The noise of the one page that the sample is of. */
  static ofPage({ varying }: NoiseSample): Noise {
    return new Noise(JSON.stringify(varying.map((half) => [half, LEAST_PAGES_BY_PLACE])));
  }

  toString(): string {
    return JSON.stringify([...this.#pages]);
  }

  has(key: number): boolean {
    return this.#pages.size > 0 && (this.#holds(leadIn(key)) || this.#holds(placeIn(key)));
  }

  /** Answers whether all that varied is now known as noise. If not, a sample of another page may settle it. */
  learn({ varying, steady }: NoiseSample): boolean {
    for (const half of steady) this.#pages.set(half, IS_STEADY);
    for (const half of varying) {
      const pages = this.#pages.get(half) ?? 0;
      if (pages !== IS_STEADY) this.#pages.set(half, pages + 1);
    }
    return varying.every((half) => this.#holds(half));
  }

  /** Whether the two have the same pieces in the same order, but for noise. */
  explains(one: KeyedPieces, other: KeyedPieces): boolean {
    return this.#checksumWithout(one) === this.#checksumWithout(other);
  }

  #checksumWithout({ keys, hashes }: KeyedPieces): number {
    let checksum = 0;
    for (let index = 0; index < keys.length; index++) {
      if (!this.has(keys[index])) checksum = (Math.imul(checksum, 0x01000193) + hashes[index]) | 0;
    }
    return checksum;
  }

  #holds(half: number): boolean {
    return (this.#pages.get(half) ?? 0) >= (half & BY_LEAD ? 1 : LEAST_PAGES_BY_PLACE);
  }
}
