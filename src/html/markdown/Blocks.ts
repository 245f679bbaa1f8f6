/** A list or quote that lies deeper adds no indentation, so that the output stays in proportion to the page. */
const MOST_DEPTH = 20;

interface List {
  kind: 'list';
  /** The number that a renderer would give the next item. */
  next?: number;
  /** Chosen at the first item that holds something, and again where the numbers jump. */
  sign?: string;
}

interface Item {
  kind: 'item';
  list: List;
  /** Undefined for a bullet. */
  number: number | undefined;
  /** Set once the item's marker is written. */
  indent?: string;
}

type Container = List | Item | { kind: 'quote'; indent?: string };

function indented(block: string, indent: string): string {
  const blank = indent.trimEnd();
  return block.replace(/\n(?=(\n)?)/g, (_, empty) => `\n${empty ? blank : indent}`);
}

/** Writes blocks inside their lists and quotes. A container that stays empty leaves nothing. */
export class Blocks {
  #text = '';
  readonly #open: Container[] = [];
  #tooDeep = 0;
  /** The containers of the last block. */
  #before: readonly Container[] = [];
  #lastWasParagraph = false;

  get text(): string {
    return this.#text;
  }

  get isAtTop(): boolean {
    return this.#open.length === 0;
  }

  get isInQuote(): boolean {
    return this.#open.some(({ kind }) => kind === 'quote');
  }

  get isAtStartOfItem(): boolean {
    const top = this.#open.at(-1);
    return top?.kind === 'item' && top.indent === undefined;
  }

  openQuote(): void {
    this.#push({ kind: 'quote' });
  }

  openList(): void {
    this.#push({ kind: 'list' });
  }

  /** An item lasts until the next one, so that a list straight inside a list belongs to the item before it. */
  nextItem(number: number | undefined): void {
    if (this.#tooDeep > 0) return;
    const top = this.#open.at(-1);
    if (top?.kind === 'item') this.#open[this.#open.length - 1] = { kind: 'item', list: top.list, number };
    else if (top?.kind === 'list') this.#open.push({ kind: 'item', list: top, number });
  }

  /** Ends the innermost list or quote. */
  close(): void {
    if (this.#tooDeep > 0) this.#tooDeep--;
    else if (this.#open.pop()?.kind === 'item') this.#open.pop();
  }

  /** Writes a horizontal rule after the last block, outside any container that has been opened since. */
  rule(): void {
    this.#text += '\n\n---';
    this.#before = [];
    this.#lastWasParagraph = false;
  }

  /** Returns where the block's first line starts. */
  write(block: string, isParagraph: boolean = false): number {
    const open = this.#open;
    let shared = 0;
    while (shared < open.length && shared < this.#before.length && open[shared] === this.#before[shared]) shared++;
    if (this.#text !== '')
      this.#text += this.#isTight(shared, isParagraph) ? '\n' : `\n${this.#indent(shared).trimEnd()}\n`;
    const offset = this.#text.length;
    for (let depth = 0; depth < open.length; depth++) this.#text += this.#prefix(depth);
    const indent = this.#indent(open.length);
    this.#text += indent === '' || !block.includes('\n') ? block : indented(block, indent);
    if (shared < open.length || shared < this.#before.length) this.#before = open.slice();
    this.#lastWasParagraph = isParagraph;
    return offset;
  }

  #push(container: Container): void {
    if (this.#tooDeep > 0 || this.#open.length >= 2 * MOST_DEPTH) this.#tooDeep++;
    else this.#open.push(container);
  }

  /** Whether no empty line is needed: between items, and before a list that may interrupt its item's text. */
  #isTight(shared: number, isParagraph: boolean): boolean {
    if (shared === this.#open.length) return false;
    const next = this.#open[shared];
    if (next?.kind === 'item')
      return this.#before[shared]?.kind === 'item' && this.#lastWasParagraph && next.number === next.list.next;
    if (next?.kind !== 'list' || this.#open[shared + 1]?.kind !== 'item') return false;
    const followsText = isParagraph && this.#lastWasParagraph && this.#before.length === shared;
    const startsAtOne = this.#open.slice(shared).every((inner) => inner.kind !== 'item' || (inner.number ?? 1) === 1);
    return followsText && this.#open[shared - 1]?.kind === 'item' && startsAtOne;
  }

  #indent(depth: number): string {
    let indent = '';
    for (let at = 0; at < depth; at++) {
      const container = this.#open[at];
      if (container.kind !== 'list') indent += container.indent;
    }
    return indent;
  }

  #prefix(depth: number): string {
    const container = this.#open[depth];
    if (container.kind === 'list') return '';
    if (container.kind === 'quote') container.indent = '> ';
    if (container.indent !== undefined) return container.indent;
    const { list, number } = container as Item;
    // A renderer reads only a list's first number, so a jump starts another list.
    if (list.sign === undefined || number !== list.next) list.sign = this.#signFor(number, this.#before[depth - 1]);
    list.next = number === undefined ? undefined : number + 1;
    const marker = `${number ?? ''}${list.sign} `;
    container.indent = ' '.repeat(marker.length);
    return marker;
  }

  /** Two lists in a row would be read as one if they had the same sign. */
  #signFor(number: number | undefined, before: Container | undefined): string {
    const [usual, other] = number === undefined ? '-*' : '.)';
    return before?.kind === 'list' && before.sign === usual ? other : usual;
  }
}
