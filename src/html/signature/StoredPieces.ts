import { LETTERS_SHIFT, Piece, Trait } from './codes.js';
import type { KeyedPieces } from './Noise.js';
import type { PageText } from './PageText.js';

/** The collection in which a page stores its pieces. */
export const PIECES = '.pieces';

/** Of a longer page, the first and the last are kept. Those between become one piece, with the key 0 and no trait. */
export const FIRST_PIECES = 320;
const LAST_PIECES = 64;
const NUMBERS = 4;

/** The content of a page as it is stored: numbers, by which it can be compared with another page or another answer. */
export class StoredPieces implements KeyedPieces {
  readonly keys: Int32Array;
  readonly hashes: Int32Array;
  readonly openings: Int32Array;
  readonly #traits: Int32Array;

  private constructor(private readonly numbers: Int32Array) {
    const count = numbers.length / NUMBERS;
    const part = (place: number): Int32Array => numbers.subarray(place * count, (place + 1) * count);
    [this.keys, this.hashes, this.openings, this.#traits] = [part(0), part(1), part(2), part(3)];
  }

  static of(text: PageText): StoredPieces {
    const { content, keys } = text;
    const folded = Math.max(0, content.length - FIRST_PIECES - LAST_PIECES);
    const stored = new StoredPieces(new Int32Array((content.length - folded + Math.sign(folded)) * NUMBERS));
    let foldedLetters = 0;
    content.forEach((index, place) => {
      if (folded > 0 && place >= FIRST_PIECES && place < FIRST_PIECES + folded) {
        stored.hashes[FIRST_PIECES] = Math.imul(stored.hashes[FIRST_PIECES], 31) + text.get(index, Piece.HASH);
        stored.openings[FIRST_PIECES] += text.checksumOf(index);
        if (!text.is(index, Trait.IN_LINK)) foldedLetters += text.lettersOf(index);
        stored.#traits[FIRST_PIECES] = Math.min(foldedLetters, 0x7fff) << LETTERS_SHIFT;
        return;
      }
      const at = place < FIRST_PIECES || folded === 0 ? place : place - folded + 1;
      stored.keys[at] = keys[place];
      stored.hashes[at] = text.get(index, Piece.HASH);
      stored.openings[at] = text.get(index, Piece.OPENING);
      stored.#traits[at] = text.get(index, Piece.TRAITS);
    });
    return stored;
  }

  static parse(record: string): StoredPieces {
    return new StoredPieces(new Int32Array(new Uint8Array(Buffer.from(record.slice(1, -1), 'base64')).buffer));
  }

  get record(): string {
    return `"${Buffer.from(this.numbers.buffer).toString('base64')}"`;
  }

  get count(): number {
    return this.keys.length;
  }

  /** Whether the piece has one of the traits. */
  is(index: number, traits: number): boolean {
    return (this.#traits[index] & traits) !== 0;
  }

  /** The pieces that have one of the traits. */
  where(traits: number): number[] {
    const indexes: number[] = [];
    for (let index = 0; index < this.count; index++) if (this.is(index, traits)) indexes.push(index);
    return indexes;
  }

  lettersOf(index: number): number {
    return this.#traits[index] >>> LETTERS_SHIFT;
  }

  /** Without the links' queries, which often repeat the page's own address. */
  get withoutQueries(): KeyedPieces {
    const isByPath = (index: number): boolean => this.is(index, Trait.LINK) || this.keys[index] === 0;
    return {
      keys: this.keys,
      hashes: this.hashes.map((hash, index) => (isByPath(index) ? this.openings[index] : hash)),
    };
  }
}
