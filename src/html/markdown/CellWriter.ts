import type { Token } from './Inline.js';
import type { ItemMark } from './numbering.js';
import { type End, NOTHING, Writer } from './Writer.js';
import { writeInline } from './writeInline.js';

/** Writes a table's cell, which has to stay on one line: its blocks are parted by `<br>`. */
export class CellWriter extends Writer {
  readonly isInHeading = false;

  #marker = '';

  get isEmpty(): boolean {
    return this.inline.isEmpty;
  }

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

  list(): End {
    return NOTHING;
  }

  item(mark: ItemMark): void {
    this.#marker = typeof mark === 'number' ? `${mark}. ` : `${mark ?? '•'} `;
  }

  override checkbox(isChecked: boolean): void {
    this.text(isChecked ? ' ☑ ' : ' ☐ ', 'text');
  }

  override text(data: string, type: 'text' | 'code'): boolean {
    if (this.#marker !== '' && data.trim() !== '') {
      this.inline.text(this.#marker, [], 'text');
      this.#marker = '';
    }
    return super.text(data, type);
  }

  /** A cell cannot hold `\|` in a formula. */
  override add(token: Token): void {
    super.add(token.type === 'math' ? { type: 'math', text: token.text.replaceAll('\\|', '\\Vert ') } : token);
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
