export type Mark = { kind: 'strong' | 'em' | 'del' | 'sup' | 'sub' } | { kind: 'link'; url: string };

export type Token =
  | { type: 'text' | 'code' | 'math'; text: string }
  | { type: 'image'; text: string; url: string }
  | { type: 'break' }
  | { type: 'open' | 'close'; mark: Mark };

// biome-ignore lint/suspicious/noControlCharactersInRegex: they would reach the terminal of whoever prints the file
const UNSEEN = /[\0-\x08\x0e-\x1f\x7f-\x9f\u00ad\u200b\ufeff]/g;

const SPACE = 0x20;
const LINE_FEED = 0x0a;
const DELETE = 0x7f;
const SOFT_HYPHEN = 0xad;

/** With single spaces, and without what a browser does not show. */
export function collapse(text: string): string {
  let [collapsed, copied] = ['', 0];
  // A regular expression is slow to start, and most texts are short and have only line feeds to replace.
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code > SPACE && code < DELETE) continue;
    if (code !== SPACE && code !== LINE_FEED) {
      if ((code > SOFT_HYPHEN && code < 0x1680) || (code > 0x200f && code < 0x2028)) continue;
      return text.replace(UNSEEN, '').replace(/\s{2,}|[^\S ]/g, ' ');
    }
    const start = at;
    while (at + 1 < text.length && (text.charCodeAt(at + 1) === SPACE || text.charCodeAt(at + 1) === LINE_FEED)) at++;
    if (code === SPACE && at === start) continue;
    collapsed += `${text.slice(copied, start)} `;
    copied = at + 1;
  }
  return copied === 0 ? text : collapsed + text.slice(copied);
}

const isSame = (a: Mark, b: Mark): boolean => a === b || (a.kind !== 'link' && a.kind === b.kind);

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
    if (spaced === '') return false;
    const start = spaced.charCodeAt(0) === SPACE ? 1 : 0;
    if (start > 0) this.space(type);
    if (start === spaced.length) return false;
    const end = spaced.charCodeAt(spaced.length - 1) === SPACE ? spaced.length - 1 : spaced.length;
    this.add({ type, text: spaced.slice(start, end) }, marks);
    if (end < spaced.length) this.space(type);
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
    while (kept < marks.length && kept < this.#opened.length && isSame(marks[kept], this.#opened[kept])) kept++;
    this.#closeTo(kept);
    if (this.#gap !== 'none' && !this.isEmpty) {
      const isInCode = this.#gap === 'code space' && token.type === 'code' && tokens[tokens.length - 1].type === 'code';
      if (this.#gap === 'break') tokens.push({ type: 'break' });
      else this.#push({ type: isInCode && kept === marks.length ? 'code' : 'text', text: ' ' });
    }
    for (let at = kept; at < marks.length; at++) tokens.push({ type: 'open', mark: marks[at] });
    this.#push(token);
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

  /** Text that follows text joins it, and so does code. */
  #push(token: Token): void {
    const tokens = this.#tokens;
    const last = tokens.length > 0 ? tokens[tokens.length - 1] : undefined;
    if ((token.type === 'text' || token.type === 'code') && last?.type === token.type) last.text += token.text;
    else tokens.push(token);
  }

  #closeTo(depth: number): void {
    for (let at = this.#opened.length - 1; at >= depth; at--) {
      this.#tokens.push({ type: 'close', mark: this.#opened[at] });
    }
  }
}
