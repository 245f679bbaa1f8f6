import { EXTRA, ID_SHIFT } from '../format.js';
import { termsOf } from '../text/terms.js';
import type { Words } from '../text/Words.js';
import { Integers } from './Integers.js';

/** A slot has a spelling's two hashes, its first token, and where its other tokens lie, plus 1. */
const SLOT_SIZE = 4;
const NO_TOKEN = -1;

/** Numbers a segment's terms. It analyses a spelling once, and knows it afterwards by its hashes. */
export class Vocabulary {
  readonly terms: string[] = [];
  readonly #ids = new Map<string, number>();
  /** Lists of tokens, each after its length. The first is empty. */
  readonly #extras = new Integers();
  #slots = new Int32Array(SLOT_SIZE << 12);
  #spellings = 0;
  #previous = NO_TOKEN;

  constructor() {
    this.#extras.push(0);
  }

  tokenOf(term: string): number {
    let id = this.#ids.get(term);
    if (id === undefined) {
      id = this.terms.push(term) - 1;
      this.#ids.set(term, id);
    }
    return id << ID_SHIFT;
  }

  /** Appends the tokens of the word at hand. */
  read(words: Words, field: number, tokens: Integers): void {
    let slot = this.#find(words.hash, words.check);
    if (this.#slots[slot + 3] === 0) slot = this.#learn(words.hash, words.check, termsOf(words.word));
    const token = this.#slots[slot + 2];
    if (token === NO_TOKEN) return;
    tokens.push(token | field);
    const start = this.#slots[slot + 3];
    if (start > 1) {
      const extras = this.#extras.values;
      for (let at = start; at < start + extras[start - 1]; at++) tokens.push(extras[at] | field);
    }
    if (words.isPaired && this.#previous !== NO_TOKEN) tokens.push(this.#pair(this.#previous, token) | field | EXTRA);
    this.#previous = token;
  }

  #pair(first: number, second: number): number {
    const hash = Math.imul(first, 0x9e3779b1) ^ second;
    let slot = this.#find(hash, ~second);
    if (this.#slots[slot + 3] === 0) {
      slot = this.#learn(hash, ~second, [this.terms[first >> ID_SHIFT] + this.terms[second >> ID_SHIFT]]);
    }
    return this.#slots[slot + 2];
  }

  /** The spelling's slot, or the empty one where it belongs. */
  #find(hash: number, check: number): number {
    const slots = this.#slots;
    const mask = slots.length - SLOT_SIZE;
    let slot = ((hash ^ (hash >>> 15)) << 2) & mask;
    while (slots[slot + 3] !== 0 && (slots[slot] !== hash || slots[slot + 1] !== check)) {
      slot = (slot + SLOT_SIZE) & mask;
    }
    return slot;
  }

  #learn(hash: number, check: number, terms: string[]): number {
    if (++this.#spellings * 2 * SLOT_SIZE > this.#slots.length) this.#grow();
    const slot = this.#find(hash, check);
    this.#slots[slot] = hash;
    this.#slots[slot + 1] = check;
    this.#slots[slot + 2] = terms.length > 0 ? this.tokenOf(terms[0]) : NO_TOKEN;
    this.#slots[slot + 3] = terms.length > 1 ? this.#extras.length + 1 : 1;
    if (terms.length > 1) this.#extras.push(terms.length - 1);
    for (let part = 1; part < terms.length; part++) this.#extras.push(this.tokenOf(terms[part]) | EXTRA);
    return slot;
  }

  #grow(): void {
    const old = this.#slots;
    this.#slots = new Int32Array(4 * old.length);
    for (let from = 0; from < old.length; from += SLOT_SIZE) {
      if (old[from + 3] === 0) continue;
      const to = this.#find(old[from], old[from + 1]);
      for (let at = 0; at < SLOT_SIZE; at++) this.#slots[to + at] = old[from + at];
    }
  }
}
