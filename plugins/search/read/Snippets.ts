import { clipped } from '../text/clipped.js';
import { termsOf } from '../text/terms.js';
import { Words } from '../text/Words.js';

const SNIPPET_WORDS = 32;
const LEADING_WORDS = 6;
const MOST_LENGTH = 400;

/** Cuts from plain texts the stretch that has most of a query's terms, by their weights. */
export class Snippets {
  readonly #weights: Map<string, number>;
  /** By the hash of a spelling. */
  readonly #terms = new Map<number, string[]>();

  constructor(weights: Map<string, number>) {
    this.#weights = weights;
  }

  of(text: string, fromStart: boolean): string {
    const { starts, hits } = this.#read(text);
    const first = fromStart ? 0 : this.#densest(hits);
    let from = Math.max(0, Math.min(first - LEADING_WORDS, starts.length - SNIPPET_WORDS));
    // Long words before the match must not push it out.
    while (from < first && starts[first] - starts[from] > MOST_LENGTH / 2) from++;
    const end = starts.at(from + SNIPPET_WORDS);
    const stretch = text.slice(from === 0 ? 0 : starts[from], end).trim();
    return clipped(`${from > 0 ? '…' : ''}${stretch}${end === undefined ? '' : '…'}`, MOST_LENGTH);
  }

  #read(text: string): { starts: number[]; hits: { word: number; term: string }[] } {
    const starts: number[] = [];
    const hits: { word: number; term: string }[] = [];
    let previous = '';
    for (const words = new Words(text); words.next(); starts.push(words.start)) {
      let terms = this.#terms.get(words.hash);
      if (!terms) {
        terms = termsOf(text.slice(words.start, words.end));
        this.#terms.set(words.hash, terms);
      }
      for (const term of words.isPaired ? [...terms, previous + terms[0]] : terms) {
        if (this.#weights.get(term)) hits.push({ word: starts.length, term });
      }
      previous = terms[0];
    }
    return { starts, hits };
  }

  /** The word at which the best stretch starts. */
  #densest(hits: { word: number; term: string }[]): number {
    const counts = new Map<string, number>();
    let [first, most, weight, from] = [0, 0, 0, 0];
    const count = (term: string, step: number): void => {
      const before = counts.get(term) ?? 0;
      counts.set(term, before + step);
      if (before === 0 || before + step === 0) weight += step * Math.ceil(100 * (this.#weights.get(term) as number));
    };
    for (const { word, term } of hits) {
      count(term, 1);
      while (word - hits[from].word >= SNIPPET_WORDS - LEADING_WORDS) count(hits[from++].term, -1);
      if (weight > most) [first, most] = [hits[from].word, weight];
    }
    return first;
  }
}
