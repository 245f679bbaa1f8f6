import { type Excerpt, textIn } from './excerpt.js';
import { Escaping, Mark, MarkByte, MarkNumber, type Syntax } from './html/codes.js';
import type { Name } from './html/Name.js';
import { SPELLINGS } from './html/spellings.js';
import { type ScannerExports, scannerCore } from './scannerCore.js';

/** A string this short is made in the young heap, and a slice of it keeps little alive. */
const WINDOW_BYTES = 16 << 10;

/** What is marked besides URLs: anchors and links' texts, or the URLs in inert templates and each `srcdoc`. */
export type Extent = 'plain' | 'detailed' | 'embedded';

/** The ranges that the scanner marked in a document, in order. Valid until the scanner is given another document. */
export class Marks {
  readonly core: ScannerExports;
  readonly count: number;
  /** The `href` of the first `<base>` that has one. */
  readonly baseHref: string | undefined;
  /** Whether the pass has listed the start tags, as any but the plainest does. */
  readonly hasTags: boolean;
  /** The place of the first mark among the memory's numbers. */
  readonly #first: number;
  readonly #load: number;
  /** Part of the document, one character to the byte. */
  #window = '';
  #windowStart = 0;

  constructor(
    readonly bytes: Buffer,
    syntax: Syntax,
    extent: Extent,
    withText: boolean,
  ) {
    this.core = scannerCore.load(bytes);
    const base = this.core.markDocument(syntax, extent === 'detailed', extent === 'embedded', withText);
    this.hasTags = extent !== 'plain' || withText;
    this.#load = scannerCore.loads;
    this.count = this.core.markCount();
    this.#first = this.core.markAt(0) >>> 2;
    this.baseHref = base < 0 ? undefined : this.text(base);
  }

  get isValid(): boolean {
    return this.#load === scannerCore.loads;
  }

  type(index: number): Mark {
    return this.#byte(index, MarkByte.TYPE);
  }

  tag(index: number): Name {
    return this.#byte(index, MarkByte.TAG);
  }

  attribute(index: number): string {
    const name = SPELLINGS[this.#byte(index, MarkByte.ATTRIBUTE)];
    return this.type(index) === Mark.LAZY ? `data-${name}` : name;
  }

  start(index: number): number {
    return this.#number(index, MarkNumber.START);
  }

  end(index: number): number {
    return this.#number(index, MarkNumber.END);
  }

  extra(index: number): number {
    return this.#number(index, MarkNumber.EXTRA);
  }

  excerpt(index: number): Excerpt {
    return { start: this.start(index), end: this.end(index), escaping: this.#byte(index, MarkByte.ESCAPING) };
  }

  /** The mark's text, with character references decoded. It may be a slice: copy it if it outlives the document. */
  text(index: number): string {
    if (this.#byte(index, MarkByte.ESCAPING) !== Escaping.VERBATIM) return textIn(this.bytes, this.excerpt(index));
    const start = this.start(index);
    const end = this.end(index);
    if (start < this.#windowStart || end > this.#windowStart + this.#window.length) {
      this.#windowStart = start;
      this.#window = this.bytes.toString('latin1', start, Math.max(end, start + WINDOW_BYTES));
    }
    return this.#window.slice(start - this.#windowStart, end - this.#windowStart);
  }

  #number(index: number, place: number): number {
    return scannerCore.numbers[this.#first + index * MarkNumber.COUNT + place];
  }

  #byte(index: number, place: MarkByte): number {
    return (this.#number(index, 0) >> (8 * place)) & 0xff;
  }
}
