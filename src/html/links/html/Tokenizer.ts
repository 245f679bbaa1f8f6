import { type Excerpt, textIn } from '../excerpt.js';
import { type ScannerExports, scannerCore } from '../scannerCore.js';
import { Escaping, type Token } from './codes.js';
import type { Name } from './Name.js';
import { tagNameAt } from './spellings.js';

/** Steps through the tokens of a document. Valid until the scanner is given another document. */
export class Tokenizer {
  readonly #core: ScannerExports;

  constructor(readonly bytes: Buffer) {
    this.#core = scannerCore.load(bytes);
    this.#core.startTokenizer();
    this.#core.startPrescan();
  }

  /** The range of the current token. Text lies between tokens. */
  get start(): number {
    return this.#core.tokenStart();
  }

  get end(): number {
    return this.#core.tokenEnd();
  }

  get name(): string {
    return tagNameAt(this.bytes, this.start);
  }

  get selfClosing(): boolean {
    return this.#core.isSelfClosing() !== 0;
  }

  /** The content of the current CDATA section. */
  get cdata(): Excerpt {
    return { start: this.start + '<![CDATA['.length, end: this.end - ']]>'.length, escaping: Escaping.NONE };
  }

  /** Reads as in XML. */
  next(): Token {
    return this.#core.nextToken(true);
  }

  /** See assembly/prescan.ts. */
  nextEncodingMeta(leastBytes: number): Token {
    return this.#core.nextEncodingMeta(leastBytes);
  }

  value(attribute: Name): string | undefined {
    const start = this.#core.valueStart(attribute);
    if (start < 0) return undefined;
    return textIn(this.bytes, { start, end: this.#core.valueEnd(attribute), escaping: Escaping.ATTRIBUTE });
  }
}
