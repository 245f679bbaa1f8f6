import type { MarkdownHeading } from '../../api/page.js';
import { fragmentOf } from '../../model/url/target.js';
import { Blocks } from './Blocks.js';
import { codeBlock } from './escape.js';
import type { ItemMark } from './numbering.js';
import { type End, NOTHING, TERM_LEVEL, Writer } from './Writer.js';
import { plainTextOf, writeInline } from './writeInline.js';

interface OpenHeading {
  level: number;
  id: string | undefined;
  permalink?: string;
}

/** Writes a page's blocks, and notes where its headings are. */
export class PageWriter extends Writer {
  readonly headings: MarkdownHeading[] = [];
  readonly #blocks = new Blocks();
  #heading: OpenHeading | undefined;
  /** The last id with no text after it. */
  #anchor: string | undefined;
  /** What the item's text starts with: its checkbox, or its letter. */
  #label = '';
  #owesRule = false;

  get markdown(): string {
    return this.#blocks.text;
  }

  get isInHeading(): boolean {
    return this.#heading !== undefined && this.#heading.level < TERM_LEVEL;
  }

  override text(data: string, type: 'text' | 'code'): boolean {
    const hasText = super.text(data, type);
    if (hasText && !this.#heading) this.#anchor = undefined;
    return hasText;
  }

  endBlock(): void {
    if (this.isInHeading) this.inline.space();
    else this.#flush();
  }

  lineBreak(): void {
    if (this.isInHeading) this.inline.space();
    else if (this.inline.endsInBreak) this.#flush();
    else this.inline.lineBreak();
  }

  heading(level: number, id: string | undefined): End {
    if (this.isInHeading) return NOTHING;
    this.#heading = { level, id };
    return () => {
      this.#flush();
      this.#heading = undefined;
    };
  }

  quote(): End {
    return this.#container(() => this.#blocks.openQuote());
  }

  list(): End {
    return this.#container(() => this.#blocks.openList());
  }

  item(mark: ItemMark): void {
    this.#label = typeof mark === 'string' ? `${mark.replace(/(?<=\d)\./, '\\.')} ` : '';
    if (!this.isInHeading) this.#blocks.nextItem(typeof mark === 'number' ? mark : undefined);
  }

  code(code: string, language: string): void {
    this.#flush();
    this.#write(codeBlock(code, language));
    this.#anchor = undefined;
  }

  override table(markdown: string): void {
    if (markdown !== '') this.#write(markdown);
    this.#anchor = undefined;
  }

  /** Writes a rule only between top-level blocks: elsewhere it separates nothing. */
  override rule(): void {
    this.#owesRule ||= this.#blocks.isAtTop && this.markdown !== '';
  }

  override checkbox(isChecked: boolean): void {
    if (this.inline.isEmpty && this.#blocks.isAtStartOfItem) this.#label = isChecked ? '[x] ' : '[ ] ';
  }

  override anchor(id: string): void {
    if (this.#heading) this.#heading.id ??= id;
    else this.#anchor = id;
  }

  override permalink(fragment: string): void {
    if (this.#heading && fragment !== '') this.#heading.permalink = fragment;
  }

  #container(open: () => void): End {
    if (this.isInHeading) return NOTHING;
    this.#flush();
    open();
    return () => {
      this.#flush();
      this.#label = '';
      this.#blocks.close();
    };
  }

  #flush(): void {
    if (this.inline.isEmpty) return;
    const tokens = this.takeBlock();
    const heading = this.#heading;
    const offset =
      heading && this.isInHeading
        ? this.#write(
            `${'#'.repeat(heading.level)} ${this.#label.startsWith('[') ? '' : this.#label}${writeInline(tokens, 'heading')}`,
          )
        : this.#write(this.#label + writeInline(tokens, 'paragraph'), true);
    if (!heading) return;
    const id = heading.id ?? (this.isInHeading ? this.#anchor : undefined);
    const fragment = heading.permalink ?? (id === undefined ? null : fragmentOf(`#${id}`).slice(1));
    // The title of a note starts no section: the text after the note is not its own.
    if (this.isInHeading ? !this.#blocks.isInQuote : fragment !== null) {
      this.headings.push({ level: heading.level, text: plainTextOf(tokens), fragment, offset });
    }
    this.#heading = undefined;
    this.#anchor = undefined;
  }

  #write(block: string, isParagraph: boolean = false): number {
    if (this.#owesRule) this.#blocks.rule();
    this.#owesRule = false;
    this.#label = '';
    return this.#blocks.write(block, isParagraph);
  }
}
