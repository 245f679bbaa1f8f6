import { textIn } from '../links/excerpt.js';
import { Escaping } from '../links/html/codes.js';
import type { AllBlocks } from './blocks.js';
import { LETTERS_SHIFT, Piece, Trait } from './codes.js';
import { keyOf } from './Noise.js';
import { Numbering } from './Numbering.js';

/** A page with fewer letters is likely to have its content in a script. */
const LEAST_LETTERS = 200;
const BESIDE_PROSE = Trait.IN_MENU | Trait.IN_LINK | Trait.IN_FORM | Trait.IN_NOSCRIPT;

/** A page's blocks and pieces. A piece is known by its index. */
export class PageText {
  readonly count: number;
  #content: number[] | undefined;
  #keys: Int32Array | undefined;

  constructor(
    private readonly html: Buffer,
    private readonly pieces: Int32Array,
    readonly blocks: AllBlocks,
  ) {
    this.count = pieces.length / Piece.COUNT;
  }

  get(index: number, number: Piece): number {
    return this.pieces[index * Piece.COUNT + number];
  }

  /** Whether the piece has one of the traits. */
  is(index: number, traits: number): boolean {
    return (this.get(index, Piece.TRAITS) & traits) !== 0;
  }

  lettersOf(index: number): number {
    return this.get(index, Piece.TRAITS) >>> LETTERS_SHIFT;
  }

  /** A text, a URL or a script's code, as a reader gets it. */
  textOf(index: number): string {
    const escaping = this.is(index, Trait.TEXT) ? Escaping.TEXT : Escaping.ATTRIBUTE;
    return textIn(this.html, { start: this.get(index, Piece.START), end: this.get(index, Piece.END), escaping });
  }

  /** The pieces that have one of the `wanted` traits and none of the `unwanted`. */
  where(wanted: number, unwanted = 0): number[] {
    const { pieces, count } = this;
    const indexes: number[] = [];
    for (let index = 0; index < count; index++) {
      const traits = pieces[index * Piece.COUNT + Piece.TRAITS];
      if ((traits & wanted) !== 0 && (traits & unwanted) === 0) indexes.push(index);
    }
    return indexes;
  }

  /** The text of those pieces, with single spaces. */
  join(indexes: number[]): string {
    return indexes
      .map((index) => this.textOf(index))
      .join(' ')
      .replace(/\s+/g, ' ');
  }

  /** The text outside the title, forms, links and menus. */
  get prose(): string {
    const isTitle = (index: number): boolean => this.is(index, Trait.IS_NAME) && !this.is(index, Trait.IN_HEADING);
    return this.join(this.where(Trait.TEXT, BESIDE_PROSE).filter((index) => !isTitle(index)));
  }

  /** The pieces outside menus, or all of a page that is nothing but a menu. Code counts only beside little text. */
  get content(): number[] {
    if (this.#content) return this.#content;
    const unwanted = this.blocks.length < LEAST_LETTERS ? 0 : Trait.CODE;
    const outside = this.where(~0, unwanted | Trait.IN_MENU);
    this.#content = outside.some((index) => !this.is(index, Trait.IS_NAME)) ? outside : this.where(~0, unwanted);
    return this.#content;
  }

  /** For each piece of `content`, its key: see Noise.ts. */
  get keys(): Int32Array {
    if (this.#keys) return this.#keys;
    const { content } = this;
    const names = new Numbering(2 * content.length);
    this.#keys = new Int32Array(content.length);
    for (let at = 0; at < content.length; at++) {
      const place = this.get(content[at], Piece.PLACE);
      const lead = this.get(content[at], Piece.LEAD);
      this.#keys[at] = keyOf(
        names.next(place),
        lead === 0 ? undefined : names.next(Math.imul(place ^ lead, 0x85ebca6b)),
      );
    }
    return this.#keys;
  }

  /** What the piece adds to `checksum`. A link's query often repeats the page's own address, and does not count. */
  checksumOf(index: number): number {
    return this.get(index, this.is(index, Trait.LINK) ? Piece.OPENING : Piece.HASH);
  }

  /** Equal for pages with the same content, in any order. */
  get checksum(): number {
    let sum = 0;
    for (const index of this.content) sum = (sum + this.checksumOf(index)) | 0;
    return sum >>> 0;
  }
}
