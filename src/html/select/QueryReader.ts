const SHOWN_AROUND = 60;

export class SelectorError extends Error {
  override name = 'SelectorError';

  /** `position` counts from 0. */
  constructor(
    problem: string,
    query: string,
    readonly position: number,
  ) {
    const start = Math.max(0, position - SHOWN_AROUND);
    const shown = query.slice(start, position + SHOWN_AROUND).replace(/\p{Cc}/gu, ' ');
    super(`${problem} at character ${position + 1} of the selector\n  ${shown}\n  ${' '.repeat(position - start)}^`);
  }
}

const NAME = /(?:[\p{L}\p{M}\p{N}_-]|\\[\da-f]{1,6} ?|\\.)+/iuy;
const ESCAPE = /\\(?:([\da-f]{1,6}) ?|(.))/giu;

function unescaped(_escape: string, hex: string | undefined, character: string): string {
  return hex === undefined ? character : String.fromCodePoint(Math.min(Number.parseInt(hex, 16), 0x10ffff));
}

/** A cursor over a query's text. */
export class QueryReader {
  position = 0;

  constructor(private readonly query: string) {}

  /** The next character, or empty at the end. */
  get next(): string {
    return this.query.charAt(this.position);
  }

  fail(problem: string, position: number = this.position): never {
    throw new SelectorError(problem, this.query, position);
  }

  expected(what: string): never {
    this.fail(`expected ${what} but found ${this.next === '' ? 'the end' : JSON.stringify(this.next)}`);
  }

  take(text: string): boolean {
    const found = this.query.startsWith(text, this.position);
    if (found) this.position += text.length;
    return found;
  }

  /** `pattern` is sticky. */
  match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.position;
    const found = pattern.exec(this.query)?.[0];
    this.position += found?.length ?? 0;
    return found;
  }

  skipSpace(): boolean {
    return this.match(/\s+/y) !== undefined;
  }

  name(): string | undefined {
    return this.match(NAME)?.replace(ESCAPE, unescaped);
  }

  /** Reads what stands between a pair of brackets, as written. A quote without a partner is plain text. */
  bracketed(open: string, close: string): string {
    if (this.next !== open) this.expected(`"${open}"`);
    const start = this.position;
    const end = this.#closing(open, close, true) ?? this.#closing(open, close, false);
    if (end === undefined) this.fail(`this "${open}" is never closed`);
    this.position = end + 1;
    return this.query.slice(start + 1, end);
  }

  #closing(open: string, close: string, heedQuotes: boolean): number | undefined {
    const { query } = this;
    let depth = 0;
    let quote = '';
    for (let at = this.position; at < query.length; at++) {
      const character = query[at];
      if (query.startsWith('\\Q', at) && query.includes('\\E', at)) at = query.indexOf('\\E', at) + 1;
      else if (character === '\\') at++;
      else if (quote !== '') quote = character === quote ? '' : quote;
      else if (heedQuotes && /["']/.test(character) && !/[\p{L}\p{N}]/u.test(query[at - 1])) quote = character;
      else if (character === open) depth++;
      else if (character === close && --depth === 0) return at;
    }
    return undefined;
  }
}
