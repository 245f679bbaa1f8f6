import { bucketOf, Counts, EXTRA, FIELD_MASK, Field, ID_SHIFT, PAGE_SHIFT } from '../format.js';
import { Integers } from './Integers.js';
import { Vocabulary } from './Vocabulary.js';

const MOST_PAGES = 1 << (32 - PAGE_SHIFT);
/** These keep a segment to some 100 MB of memory. */
const MOST_POSTINGS = 4_000_000;
const MOST_TERMS = 400_000;
const TERMS_PER_BUCKET = 32;

/** By a token's last three bits: which count it adds to, and how much. */
const MASKS = Int32Array.from({ length: 1 << ID_SHIFT }, (_, bits) => {
  const field = bits & FIELD_MASK;
  return field === Field.body ? Counts.body : field === Field.heading ? Counts.heading : Counts.title;
});
const STEPS = MASKS.map((mask, bits) => (mask & -mask) * (bits & EXTRA ? 1 : 2));

export interface Bucket {
  terms: string[];
  entries: Uint32Array;
  postings: Uint32Array;
}

/** The postings of a run of pages, while they are in memory. */
export class Segment {
  readonly vocabulary = new Vocabulary();
  pages = 0;
  readonly #ids = new Integers();
  readonly #postings = new Integers();
  /** By a term's id, for the page at hand. */
  #counts = new Uint16Array(0);

  get isFull(): boolean {
    const { length } = this.vocabulary.terms;
    return this.pages === MOST_PAGES || this.#postings.length >= MOST_POSTINGS || length >= MOST_TERMS;
  }

  add(tokens: Uint32Array): void {
    const { length } = this.vocabulary.terms;
    if (this.#counts.length < length) this.#counts = new Uint16Array(2 * length);
    const [counts, ids] = [this.#counts, this.#ids];
    for (let at = 0; at < tokens.length; at++) {
      const id = tokens[at] >>> ID_SHIFT;
      const bits = tokens[at] & (FIELD_MASK | EXTRA);
      const count = counts[id];
      if (count === 0) ids.push(id);
      counts[id] = (count & MASKS[bits]) + STEPS[bits] > MASKS[bits] ? count | MASKS[bits] : count + STEPS[bits];
    }
    for (let at = this.#postings.length; at < ids.length; at++) {
      this.#postings.push((this.pages << PAGE_SHIFT) | counts[ids.values[at]]);
      counts[ids.values[at]] = 0;
    }
    this.pages++;
  }

  /** Sorts the postings by bucket and term, by counting. */
  buckets(): Bucket[] {
    const { terms } = this.vocabulary;
    const [ids, postings] = [this.#ids.filled, this.#postings.filled];
    const places = new Uint32Array(terms.length);
    for (let at = 0; at < ids.length; at++) places[ids[at]]++;
    const members = Array.from({ length: 1 + Math.floor(terms.length / TERMS_PER_BUCKET) }, (): number[] => []);
    for (let id = 0; id < terms.length; id++) members[bucketOf(terms[id], members.length)].push(id);

    const all = new Uint32Array(postings.length);
    let end = 0;
    const buckets = members.map((own) => {
      const start = end;
      const entries = new Uint32Array(2 * own.length);
      own.forEach((id, index) => {
        const count = places[id];
        places[id] = end;
        end += count;
        entries[2 * index] = id;
        entries[2 * index + 1] = end - start;
      });
      return { terms: own.map((id) => terms[id]), entries, postings: all.subarray(start, end) };
    });
    for (let at = 0; at < ids.length; at++) all[places[ids[at]]++] = postings[at];
    return buckets;
  }
}
