import { isLetter, isSpace, spells } from '../ascii.js';
import { decodeReferences, type Excerpt } from '../excerpt.js';
import type { Span } from '../findings.js';
import { commentEnd, rawTextEnd } from './rawText.js';

/** `other` is a comment, a doctype or a processing instruction. */
export type Token = 'start' | 'end' | 'cdata' | 'other' | 'finished';

const OPEN = 0x3c;
const EQUALS = 0x3d;
const CLOSE = 0x3e;
const SLASH = 0x2f;
const CDATA = '<![CDATA[';

function endsName(code: number): boolean {
  return code <= CLOSE && (code === CLOSE || code === SLASH || isSpace(code));
}

/** The tokenizer of the HTML standard, over UTF-8. It stops at everything but text, and makes no string unless asked. */
export class Tokenizer {
  /** Whether `<![CDATA[` opens a section, as in SVG and XML. */
  hasCdata = false;
  /** The range of the current token. The next one is looked for from `end` on. */
  start = 0;
  end = 0;
  selfClosing = false;
  #name: string | undefined;
  #nameStart = 0;
  #nameEnd = 0;
  /** For each attribute of the current tag: the start and end of its name, and of its value. */
  readonly #attributes: number[] = [];
  #used = 0;

  constructor(private readonly bytes: Buffer) {}

  /** The current tag's name, in lower case. */
  get name(): string {
    this.#name ??= this.bytes.toString('latin1', this.#nameStart, this.#nameEnd).toLowerCase();
    return this.#name;
  }

  /** The content of the current CDATA section. */
  get cdata(): Excerpt {
    return { start: this.start + CDATA.length, end: this.end - ']]>'.length, escaping: 'none' };
  }

  next(): Token {
    const { bytes } = this;
    const last = bytes.length - 2;
    for (let at = this.end; at < last; at++) {
      if (bytes[at] !== OPEN) continue;
      this.start = at;
      const first = bytes[at + 1];
      if (isLetter(first)) return this.#tag(at + 1, 'start');
      if (first === SLASH && isLetter(bytes[at + 2])) return this.#tag(at + 2, 'end');
      if (first === SLASH || first === 0x21 || first === 0x3f) return this.#declaration(at);
    }
    return this.#finish();
  }

  /** Takes what follows the current start tag as text, up to its end tag. */
  skipRawText(): Excerpt {
    const start = this.end;
    this.end = rawTextEnd(this.bytes, start, this.name);
    return { start, end: this.end, escaping: 'none' };
  }

  /** Where the current tag's first attribute of that name has its value. */
  find(name: string): Excerpt | undefined {
    const ranges = this.#attributes;
    for (let at = 0; at < this.#used; at += 4) {
      if (ranges[at + 1] - ranges[at] === name.length && spells(this.bytes, ranges[at], name)) {
        return { start: ranges[at + 2], end: ranges[at + 3], escaping: 'attribute' };
      }
    }
    return undefined;
  }

  textOf({ start, end, escaping }: Excerpt): string {
    const text = decodeReferences(this.bytes.toString(undefined, start, end), escaping);
    return text.includes('\0') ? text.replaceAll('\0', '\ufffd') : text;
  }

  spanOf(excerpt: Excerpt): Span {
    return { href: this.textOf(excerpt), start: excerpt.start, end: excerpt.end };
  }

  value(name: string): string | undefined {
    const excerpt = this.find(name);
    return excerpt && this.textOf(excerpt);
  }

  #tag(nameStart: number, token: Token): Token {
    const { bytes } = this;
    let at = nameStart + 1;
    while (at < bytes.length && !endsName(bytes[at])) at++;
    this.#name = undefined;
    this.#nameStart = nameStart;
    this.#nameEnd = at;
    this.end = this.#readAttributes(at);
    return this.end < 0 ? this.#finish() : token;
  }

  #declaration(at: number): Token {
    const { bytes } = this;
    const isCdata = this.hasCdata && bytes.toString('latin1', at, at + CDATA.length) === CDATA;
    this.end = spells(bytes, at, '<!--') ? commentEnd(bytes, at) : this.#after(isCdata ? ']]>' : '>', at);
    return isCdata ? 'cdata' : 'other';
  }

  #finish(): Token {
    this.start = this.end = this.bytes.length;
    return 'finished';
  }

  #after(mark: string, from: number): number {
    const found = this.bytes.indexOf(mark, from, 'latin1');
    return found < 0 ? this.bytes.length : found + mark.length;
  }

  /** Answers with the place after the tag, or -1 where the document ends inside it. */
  #readAttributes(from: number): number {
    const { bytes } = this;
    const { length } = bytes;
    const ranges = this.#attributes;
    let used = 0;
    let slashEnd = 0;
    let at = from;
    while (at < length) {
      const first = bytes[at];
      if (first === CLOSE) {
        this.#used = used;
        this.selfClosing = slashEnd === at;
        return at + 1;
      }
      const nameStart = at++;
      if (first === SLASH) slashEnd = at;
      if (endsName(first)) continue;
      while (at < length && !endsName(bytes[at]) && bytes[at] !== EQUALS) at++;
      const nameEnd = at;
      while (at < length && isSpace(bytes[at])) at++;
      let valueStart = nameEnd;
      let valueEnd = nameEnd;
      if (at < length && bytes[at] === EQUALS) {
        at++;
        while (at < length && isSpace(bytes[at])) at++;
        const quote = at < length ? bytes[at] : 0;
        if (quote === 0x22 || quote === 0x27) {
          valueStart = ++at;
          while (at < length && bytes[at] !== quote) at++;
          valueEnd = at++;
        } else {
          valueStart = at;
          while (at < length && bytes[at] !== CLOSE && !isSpace(bytes[at])) at++;
          valueEnd = at;
        }
      }
      ranges[used++] = nameStart;
      ranges[used++] = nameEnd;
      ranges[used++] = valueStart;
      ranges[used++] = valueEnd;
    }
    return -1;
  }
}
