export type Mark = { kind: 'strong' | 'em' | 'del' | 'sup' | 'sub' } | { kind: 'link'; url: string };

export type Token =
  | { type: 'text' | 'code' | 'math'; text: string }
  | { type: 'image'; text: string; url: string }
  | { type: 'break' }
  | { type: 'open' | 'close'; mark: Mark };

// biome-ignore lint/suspicious/noControlCharactersInRegex: they would reach the terminal of whoever prints the file
const UNSEEN = /[\0-\x08\x0e-\x1f\x7f-\x9f\u00ad\u200b\ufeff]/g;

/** With single spaces, and without what a browser does not show. */
export const collapse = (text: string): string => text.replace(UNSEEN, '').replace(/\s{2,}|[^\S ]/g, ' ');

const isSame = (a: Mark, b: Mark | undefined): boolean => a === b || (a.kind !== 'link' && a.kind === b?.kind);

/**
 * Collects a paragraph. A mark opens at its first content and closes at its last, since Markdown's delimiters must
 * touch their text. `marks` go from the outermost inwards, and hold no kind twice.
 */
export class Inline {
  #tokens: Token[] = [];
  #opened: readonly Mark[] = [];
  #gap: 'none' | 'space' | 'code space' | 'break' = 'none';

  get isEmpty(): boolean {
    return this.#tokens.length === 0;
  }

  get endsInBreak(): boolean {
    return this.#gap === 'break' && !this.isEmpty;
  }

  /** Returns whether `data` held more than white space. */
  text(data: string, marks: readonly Mark[], type: 'text' | 'code'): boolean {
    const spaced = collapse(data);
    const text = spaced.trim();
    if (spaced.startsWith(' ')) this.space(type);
    if (text === '') return false;
    this.add({ type, text }, marks);
    if (spaced.endsWith(' ')) this.space(type);
    return true;
  }

  space(type: 'text' | 'code' = 'text'): void {
    if (this.#gap === 'none' || this.#gap === 'code space') this.#gap = type === 'code' ? 'code space' : 'space';
  }

  lineBreak(): void {
    this.#gap = 'break';
  }

  add(token: Token, marks: readonly Mark[]): void {
    const tokens = this.#tokens;
    let kept = 0;
    while (kept < marks.length && isSame(marks[kept], this.#opened[kept])) kept++;
    this.#closeTo(kept);
    if (this.#gap !== 'none' && !this.isEmpty) {
      const isInCode = this.#gap === 'code space' && token.type === 'code' && tokens.at(-1)?.type === 'code';
      if (this.#gap === 'break') tokens.push({ type: 'break' });
      else tokens.push({ type: isInCode && kept === marks.length ? 'code' : 'text', text: ' ' });
    }
    for (let at = kept; at < marks.length; at++) tokens.push({ type: 'open', mark: marks[at] });
    tokens.push(token);
    this.#opened = marks;
    this.#gap = 'none';
  }

  /** Ends the paragraph, and starts the next. */
  take(): Token[] {
    this.#closeTo(0);
    const tokens = this.#tokens;
    this.#tokens = [];
    this.#opened = [];
    this.#gap = 'none';
    return tokens;
  }

  #closeTo(depth: number): void {
    for (let at = this.#opened.length - 1; at >= depth; at--) {
      this.#tokens.push({ type: 'close', mark: this.#opened[at] });
    }
  }
}
