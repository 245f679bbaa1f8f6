import { EXTRA, ID_SHIFT } from '../format.js';
import type { Plan } from './plan.js';

const NO_TERM = -1;
/** Two terms are neighbours with one word between them, such as "of". */
const MOST_DISTANCE = 2;

/** Where the query's terms stand in one field of one passage. */
export interface Hits {
  /** By term. A part of a name counts half. */
  counts: number[];
  /** How often each of the plan's neighbours stand so here. The other order counts half. */
  near: number[];
  /** The plan's phrases that start here. */
  phrases: number[];
  /** For each hit in turn: the number of its word, and its term. */
  places: number[];
  /** How many of the words are terms of the query. */
  matched: number;
  words: number;
}

/** Finds a plan's terms in the tokens of one segment's pages. */
export class HitFinder {
  readonly #plan: Plan;
  /** By id: the term's place in the plan, plus 1. */
  readonly #terms: Uint16Array;

  constructor(plan: Plan, segment: number) {
    this.#plan = plan;
    const ids = plan.terms.map(({ entries }) => entries[segment]?.id ?? NO_TERM);
    this.#terms = new Uint16Array(Math.max(...ids) + 1);
    for (const [place, id] of ids.entries()) if (id !== NO_TERM) this.#terms[id] = place + 1;
  }

  /** Undefined if there are none. */
  find(tokens: Uint32Array, start: number, end: number): Hits | undefined {
    const terms = this.#terms;
    let hits: Hits | undefined;
    let words = 0;
    for (let at = start; at < end; at++) {
      words += 1 - (tokens[at] & EXTRA);
      const id = tokens[at] >>> ID_SHIFT;
      if (id >= terms.length || terms[id] === 0) continue;
      hits ??= this.#noHits();
      this.#note(hits, tokens, at, words);
    }
    if (hits) hits.words = words;
    return hits;
  }

  #noHits(): Hits {
    const zeros = ({ length }: unknown[]): number[] => new Array(length).fill(0);
    const { terms, neighbours } = this.#plan;
    return { counts: zeros(terms), near: zeros(neighbours), phrases: [], places: [], matched: 0, words: 0 };
  }

  #note(hits: Hits, tokens: Uint32Array, at: number, word: number): void {
    const { terms, neighbours, phrases } = this.#plan;
    const term = this.#termOf(tokens[at]);
    if (tokens[at] & EXTRA) hits.counts[term] += 0.5;
    else {
      hits.counts[term]++;
      hits.matched++;
      for (let index = 0; index < phrases.length; index++) {
        if (phrases[index].terms[0] === term && this.#hasRow(tokens, at, phrases[index].terms))
          hits.phrases.push(index);
      }
    }
    if (terms[term].weight === 0) return;
    const { places } = hits;
    for (let back = places.length - 2; back >= 0 && word - places[back] <= MOST_DISTANCE; back -= 2) {
      for (let index = 0; index < neighbours.length; index++) {
        const pair = neighbours[index];
        if (pair[0] === places[back + 1] && pair[1] === term) hits.near[index] += 1;
        else if (pair[1] === places[back + 1] && pair[0] === term) hits.near[index] += 0.5;
      }
    }
    places.push(word, term);
  }

  #termOf(token: number): number {
    return (this.#terms[token >>> ID_SHIFT] ?? 0) - 1;
  }

  #hasRow(tokens: Uint32Array, start: number, terms: number[]): boolean {
    let found = 0;
    for (let at = start; at < tokens.length && found < terms.length; at++) {
      if (!(tokens[at] & EXTRA) && this.#termOf(tokens[at]) !== terms[found++]) return false;
    }
    return found === terms.length;
  }
}
