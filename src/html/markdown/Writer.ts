import { Inline, type Mark, type Token } from './Inline.js';
import type { ItemMark } from './numbering.js';

/** Ends what a call began. */
export type End = () => void;

export const NOTHING: End = () => {};
/** The level of a defined term, which is below all headings. */
export const TERM_LEVEL = 7;
/** A link around many blocks is repeated for the first few, so that the output stays in proportion to the page. */
const MOST_BLOCKS_PER_LINK = 4;

/** What a page and a table's cell have in common: the text of the current block, and the marks around it. */
export abstract class Writer {
  protected readonly inline = new Inline();
  #marks: readonly Mark[] = [];
  #blocksInLink = 0;

  abstract readonly isInHeading: boolean;
  abstract endBlock(): void;
  abstract lineBreak(): void;
  abstract heading(level: number, id: string | undefined): End;
  abstract quote(): End;
  abstract list(): End;
  abstract item(mark: ItemMark): void;
  abstract code(code: string, language: string): void;

  rule(): void {}
  table(_markdown: string): void {}
  checkbox(_isChecked: boolean): void {}
  /** An id that a link can point at. */
  anchor(_id: string): void {}
  /** The target of a sign such as ¶. */
  permalink(_fragment: string): void {}

  /** Returns whether `data` held more than white space. */
  text(data: string, type: 'text' | 'code'): boolean {
    return this.inline.text(data, this.#marks, type);
  }

  add(token: Token): void {
    this.inline.add(token, this.#marks);
  }

  mark(mark: Mark): End {
    const outer = this.#marks;
    for (const { kind } of outer) if (kind === mark.kind) return NOTHING;
    if (mark.kind === 'link') this.#blocksInLink = 0;
    const marks = outer.length === 0 ? [mark] : [...outer, mark];
    this.#marks = marks;
    return () => {
      this.#marks = this.#marks === marks ? outer : this.#marks.filter((other) => other !== mark);
    };
  }

  protected takeBlock(): Token[] {
    if (++this.#blocksInLink === MOST_BLOCKS_PER_LINK) this.#marks = this.#marks.filter(({ kind }) => kind !== 'link');
    return this.inline.take();
  }
}
