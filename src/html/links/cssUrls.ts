import { isSpace, skipSpaces } from '../../model/url/ascii.js';
import type { Span } from './findings.js';

const ESCAPE = /\\(?:([\da-f]{1,6})(?:\r\n|[ \t\n\r\f])?|\r\n|[\n\r\f]|(.)|$)/gisy;
const ESCAPES = new RegExp(ESCAPE, 'gis');
const MAY_HOLD_URL = /url\(|src\(|image-set\(|@import|\\/i;
/** The functions in which a string is a URL. */
const URL_FUNCTIONS = new Set(['url', 'src', 'image-set', '-webkit-image-set']);
const BACKSLASH = 0x5c;

function unescaped(css: string): string {
  return css.replace(ESCAPES, (_, hex?: string, literal?: string) => {
    if (hex === undefined) return literal ?? '';
    const code = Number.parseInt(hex, 16);
    return code === 0 || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff) ? '\ufffd' : String.fromCodePoint(code);
  });
}

const isNewline = (code: number): boolean => code === 0x0a || code === 0x0d || code === 0x0c;
const isQuote = (code: number): boolean => code === 0x22 || code === 0x27;

function isNameCharacter(code: number): boolean {
  if (code >= 0x61) return code <= 0x7a || code >= 0x80;
  return (code >= 0x41 && code <= 0x5a) || (code >= 0x30 && code <= 0x39) || code === 0x2d || code === 0x5f;
}

/** Tokenizes by CSS Syntax 3, as far as it takes to tell the URLs that a browser would load. */
class CssScanner {
  readonly spans: Span[] = [];
  #at = 0;
  /** For each open parenthesis, whether a string in it is a URL. */
  readonly #parentheses: boolean[] = [];
  /** A prelude, as of `@namespace` and `@supports`, loads nothing but the first URL of an `@import`. */
  #place: 'body' | 'prelude' | 'import' = 'body';

  constructor(private readonly css: string) {
    while (this.#at < css.length) this.#token(css.charCodeAt(this.#at));
  }

  #token(code: number): void {
    if (isNameCharacter(code) || this.#escapeAt(this.#at)) this.#word();
    else if (isQuote(code)) this.#string(code);
    else if (code === 0x2f && this.css.charCodeAt(this.#at + 1) === 0x2a) {
      const end = this.css.indexOf('*/', this.#at + 2);
      this.#at = end < 0 ? this.css.length : end + 2;
    } else {
      this.#at++;
      if (code === 0x28) this.#parentheses.push(false);
      else if (code === 0x29) this.#parentheses.pop();
      else if (code === 0x23) this.#skipName();
      else if (code === 0x40) this.#place = this.#nameFrom(this.#skipName()) === 'import' ? 'import' : 'prelude';
      else if (code === 0x3b || code === 0x7b || code === 0x7d) this.#place = 'body';
    }
  }

  #escapeAt(at: number): boolean {
    return this.css.charCodeAt(at) === BACKSLASH && !isNewline(this.css.charCodeAt(at + 1));
  }

  #afterEscape(at: number): number {
    ESCAPE.lastIndex = at;
    ESCAPE.test(this.css);
    return ESCAPE.lastIndex;
  }

  /** Returns where the name began. */
  #skipName(): number {
    const start = this.#at;
    let at = start;
    while (at < this.css.length) {
      if (isNameCharacter(this.css.charCodeAt(at))) at++;
      else if (this.#escapeAt(at)) at = this.#afterEscape(at);
      else break;
    }
    this.#at = at;
    return start;
  }

  #nameFrom(start: number): string {
    return unescaped(this.css.slice(start, this.#at)).toLowerCase();
  }

  #word(): void {
    const start = this.#skipName();
    if (this.css.charCodeAt(this.#at) !== 0x28) return;
    const name = this.#nameFrom(start);
    this.#at = skipSpaces(this.css, this.#at + 1);
    if (name === 'url' && !isQuote(this.css.charCodeAt(this.#at))) this.#bareUrl();
    else this.#parentheses.push(URL_FUNCTIONS.has(name));
  }

  #string(quote: number): void {
    const start = this.#at + 1;
    let at = start;
    while (at < this.css.length) {
      const code = this.css.charCodeAt(at);
      if (code === quote) break;
      if (isNewline(code)) {
        this.#at = at;
        return;
      }
      at = code === BACKSLASH ? this.#afterEscape(at) : at + 1;
    }
    this.#at = at + 1;
    if (this.#place === 'import' || this.#parentheses.at(-1)) this.#found(start, at);
  }

  #bareUrl(): void {
    const start = this.#at;
    let at = start;
    let end = start;
    let valid = true;
    while (at < this.css.length) {
      const code = this.css.charCodeAt(at);
      if (code === 0x29) break;
      if (isSpace(code)) {
        at++;
        continue;
      }
      const escaped = this.#escapeAt(at);
      const forbidden = isQuote(code) || code === 0x28 || code === BACKSLASH || code < 0x20 || code === 0x7f;
      if (end !== at || (forbidden && !escaped)) valid = false;
      end = at = escaped ? this.#afterEscape(at) : at + 1;
    }
    this.#at = at + 1;
    if (valid) this.#found(start, end);
  }

  #found(start: number, end: number): void {
    if (this.#place === 'prelude') return;
    if (this.#place === 'import') this.#place = 'prelude';
    this.spans.push({ href: unescaped(this.css.slice(start, end)), start, end });
  }
}

/** The URLs of a style sheet or a `style` attribute: `url()`, `@import` and `image-set()`. */
export function cssUrls(css: string): Span[] {
  return MAY_HOLD_URL.test(css) ? new CssScanner(css).spans : [];
}
