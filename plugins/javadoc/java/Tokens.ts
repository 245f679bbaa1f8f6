import { UnreadableError } from '../UnreadableError.js';

// Any character beyond ASCII that is no space may be part of a name: javac has checked them already.
const TOKEN = /non-sealed\b|[\w$\u00a1-\u1fff\u200c-\uffff]+|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\.\.\.|[^\s\u200b]/g;
const WORD_START = /^[\w$\u00a1-\uffff]/;
const MOST_NESTING = 100;

export const isWord = (token: string): boolean => WORD_START.test(token);

/** A cursor over the Java tokens of one declaration. Past the end, the token is empty. */
export class Tokens {
  readonly #tokens: string[];
  #position = 0;
  #depth = 0;

  constructor(private readonly source: string) {
    this.#tokens = source.match(TOKEN) ?? [];
  }

  peek(ahead: number = 0): string {
    const position = this.#position + ahead;
    return position < this.#tokens.length ? this.#tokens[position] : '';
  }

  next(): string {
    return this.#tokens[this.#position++] ?? this.fail('more');
  }

  accept(token: string): boolean {
    const found = this.peek() === token;
    if (found) this.#position++;
    return found;
  }

  expect(token: string): void {
    if (!this.accept(token)) this.fail(`"${token}"`);
  }

  word(): string {
    return isWord(this.peek()) ? this.next() : this.fail('a name');
  }

  end(): void {
    if (this.peek() !== '') this.fail('the end');
  }

  /** One or more of `rule`, with `separator` between them. */
  list<Item>(rule: (tokens: Tokens) => Item, separator: string = ','): Item[] {
    if (++this.#depth > MOST_NESTING) this.fail(`at most ${MOST_NESTING} levels of nesting`);
    const items = [rule(this)];
    while (this.accept(separator)) items.push(rule(this));
    this.#depth--;
    return items;
  }

  fail(wanted: string): never {
    const found = this.peek() === '' ? 'the end' : `"${this.peek().slice(0, 40)}"`;
    const source = this.source.replace(/\s+/g, ' ').trim().slice(0, 200);
    throw new UnreadableError(`expected ${wanted} and found ${found} in the declaration "${source}"`);
  }
}
