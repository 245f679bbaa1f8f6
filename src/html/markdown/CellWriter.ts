import { type End, NOTHING, Writer } from './Writer.js';
import { writeInline } from './writeInline.js';

/** Writes a table's cell, which has to stay on one line: its blocks are parted by `<br>`. */
export class CellWriter extends Writer {
  readonly isInHeading = false;
  /** The next number of each open list. */
  readonly #lists: (number | undefined)[] = [];
  #marker = '';

  endBlock(): void {
    this.inline.lineBreak();
  }

  lineBreak(): void {
    this.inline.lineBreak();
  }

  heading(): End {
    return NOTHING;
  }

  quote(): End {
    return NOTHING;
  }

  list(start: number | undefined): End {
    this.#lists.push(start);
    return () => this.#lists.pop();
  }

  item(): void {
    const number = this.#lists.at(-1);
    if (number !== undefined) this.#lists[this.#lists.length - 1] = number + 1;
    this.#marker = number === undefined ? '• ' : `${number}. `;
  }

  override text(data: string, type: 'text' | 'code'): boolean {
    if (this.#marker !== '' && data.trim() !== '') {
      this.inline.text(this.#marker, [], 'text');
      this.#marker = '';
    }
    return super.text(data, type);
  }

  code(code: string): void {
    for (const text of code.split('\n')) {
      this.inline.lineBreak();
      if (text.trim() !== '') this.inline.add({ type: 'code', text }, []);
    }
    this.inline.lineBreak();
  }

  finish(): string {
    return writeInline(this.inline.take(), 'cell');
  }
}
