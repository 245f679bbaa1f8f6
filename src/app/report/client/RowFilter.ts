import { readable } from './format.js';

/** One spelling for all that a reader would take for the same text. */
function folded(text: string): string {
  return readable(text).normalize().toLowerCase().replace(/[“”]/g, '"');
}

/** Finds rows by the text that their cells show. */
export class RowFilter<Row> {
  readonly #words = new Map<Row, string>();
  readonly #amounts = new Map<Row, string>();

  /** URLs under `origin` are shown without it, and may be typed with it. */
  constructor(
    private readonly origin: string,
    private readonly wordsOf: (row: Row) => string[],
    private readonly amountsOf: (row: Row) => string[],
  ) {}

  /**
   * Every word must occur in the row. What stands in quotes must be a whole cell, and sizes and times are passed
   * over, so that "404" finds a status and not a file of 404 bytes. Both rules give way if no row is left.
   */
  matches(rows: Row[], query: string): Row[] {
    const site = new RegExp(`(?<![^\\s"])(\\w+://)?${new URL(this.origin).host.replace(/\W/g, '\\$&')}(?=/)`, 'g');
    const terms = [
      ...folded(query)
        .replace(site, '')
        .matchAll(/"(.+?)"(?!\S)|\S+/g),
    ];
    if (terms.length === 0) return rows;
    const having = (texts: string[], textOf: (row: Row) => string): Row[] =>
      rows.filter((row) => {
        const text = textOf(row);
        return texts.every((wanted) => text.includes(wanted));
      });
    const words = (row: Row): string => this.#textOf(row, this.#words, this.wordsOf);
    const exact = having(
      terms.map(([word, quoted]) => (quoted === undefined ? word : `\t${quoted}\t`)),
      words,
    );
    if (exact.length > 0) return exact;
    const hasNumber = /\d/.test(query);
    return having(
      terms.map(([word, quoted]) => quoted ?? word.replace(/^"/, '')),
      hasNumber ? (row) => words(row) + this.#textOf(row, this.#amounts, this.amountsOf) : words,
    );
  }

  #textOf(row: Row, known: Map<Row, string>, cellsOf: (row: Row) => string[]): string {
    const text = known.get(row) ?? folded(`\t${cellsOf(row).join('\t')}\t`);
    known.set(row, text);
    return text;
  }
}
