import { textIn } from '../links/excerpt.js';
import { Escaping } from '../links/html/codes.js';
import { scannerCore } from '../links/scannerCore.js';
import { Field, Range, type Sign } from './codes.js';
import { PageText } from './PageText.js';

const RANGE_NUMBERS = 3;

function listAt(field: number): Int32Array {
  const { numbers } = scannerCore;
  return numbers.slice(numbers[field] >>> 2, numbers[field + 1] >>> 2);
}

/** Without tags, with single spaces, and with a character for each byte. */
function roughText(html: Buffer, start: number, end: number): string {
  return html
    .toString('latin1', start, end)
    .replace(/<[^<>]*>/g, ' ')
    .replace(/[ \t\r\n]+/g, ' ')
    .trim();
}

/** What the scanner has noted of a page, in the pass that found its links. */
export class PageFacts {
  /** How many `a` elements it has. */
  readonly anchors: number;
  /** Undefined unless the scanner was asked for it. */
  readonly text: PageText | undefined;
  readonly #signs: number;
  readonly #ranges: Int32Array;

  /** Takes them from the scanner, which has just read `html`. */
  constructor(
    private readonly html: Buffer,
    address: number,
    hasText: boolean,
  ) {
    const [{ numbers }, fields] = [scannerCore, address >>> 2];
    this.#signs = numbers[fields + Field.SIGNS];
    this.anchors = numbers[fields + Field.ANCHORS];
    this.#ranges = listAt(fields + Field.RANGES);
    if (!hasText) return;
    const [blocks, names, pieces] = [Field.BLOCKS, Field.NAMES, Field.PIECES].map((field) => listAt(fields + field));
    const length = numbers[fields + Field.LENGTH];
    this.text = new PageText(html, pieces, {
      length,
      all: new Uint32Array(blocks.buffer),
      names: new Uint32Array(names.buffer),
    });
  }

  has(sign: Sign): boolean {
    return (this.#signs & sign) !== 0;
  }

  /** Empty where it has none. As in `headings`, a character stands for a byte. */
  get title(): string {
    return this.#each(Range.TITLE, roughText)[0] ?? '';
  }

  /** The first `h1` headings. The very first is often the site's logo. */
  get headings(): string[] {
    return this.#each(Range.HEADING, roughText);
  }

  /** The texts of all ranges of one kind, in order. */
  values(range: Range): string[] {
    const escaping = range === Range.SCRIPT_CODE ? Escaping.NONE : Escaping.ATTRIBUTE;
    return this.#each(range, (html, start, end) => textIn(html, { start, end, escaping }));
  }

  #each(range: Range, read: (html: Buffer, start: number, end: number) => string): string[] {
    const [ranges, texts]: [Int32Array, string[]] = [this.#ranges, []];
    for (let at = 0; at < ranges.length; at += RANGE_NUMBERS) {
      if (ranges[at] === range) texts.push(read(this.html, ranges[at + 1], ranges[at + 2]));
    }
    return texts;
  }
}
