import { button, type Content, type Tag, tag } from './dom.js';
import { formatCount } from './format.js';

export interface Column<Row> {
  title: string;
  /** What it is sorted by. A column of numbers sorts from the largest. */
  key(row: Row): string | number;
  draw?(row: Row): Content;
  kind?: 'number' | 'short';
}

const PAGE_ROWS = 15;

/** Filters and sorts all rows, and draws one page of them, so that its speed hardly depends on their number. */
export class Table<Row extends unknown[]> {
  readonly #filter = tag('input', { type: 'search', placeholder: 'Filter', 'aria-label': 'Filter' });
  readonly #body = tag('tbody', {});
  readonly #position = tag('output', {});
  readonly #previous = button('Previous', () => this.#show(this.#start - PAGE_ROWS));
  readonly #next = button('Next', () => this.#show(this.#start + PAGE_ROWS));
  readonly #headings: Tag[];
  readonly #entries: { row: Row; text?: string }[];
  #matches: Row[] = [];
  #start = 0;
  #sorting: { column?: Column<Row>; descending: boolean } = { descending: false };

  constructor(
    place: Tag,
    rows: Row[],
    private readonly columns: Column<Row>[],
  ) {
    this.#entries = rows.map((row) => ({ row }));
    this.#headings = columns.map((column) =>
      tag(
        'th',
        { class: column.kind ?? '' },
        button(column.title, () => this.#sortBy(column)),
      ),
    );
    this.#filter.addEventListener('input', () => this.#applyFilter());
    place.append(
      tag('div', { class: 'controls' }, this.#filter, this.#position, this.#previous, this.#next),
      tag('div', { class: 'scroll' }, tag('table', {}, tag('thead', {}, tag('tr', {}, ...this.#headings)), this.#body)),
    );
    this.#applyFilter();
  }

  filterBy(text: string): void {
    this.#filter.value = text;
    this.#applyFilter();
  }

  /** Every word must occur in the row. What stands in quotes must be a whole cell. */
  #applyFilter(): void {
    const terms = [...this.#filter.value.toLowerCase().matchAll(/"(.+?)"(?!\S)|\S+/g)].map(([word, cell]) =>
      cell === undefined ? word : `\t${cell}\t`,
    );
    this.#matches = [];
    for (const entry of this.#entries) {
      if (terms.length > 0) entry.text ??= searchable(entry.row);
      if (terms.every((term) => entry.text?.includes(term))) this.#matches.push(entry.row);
    }
    this.#show(0);
  }

  #sortBy(column: Column<Row>): void {
    const descending = this.#sorting.column === column ? !this.#sorting.descending : column.kind === 'number';
    this.#sorting = { column, descending };
    this.#entries.sort((a, b) => {
      const [first, second] = [column.key(a.row), column.key(b.row)];
      return (first < second ? -1 : Number(first > second)) * (descending ? -1 : 1);
    });
    for (const [index, heading] of this.#headings.entries()) {
      heading.setAttribute(
        'aria-sort',
        this.columns[index] !== column ? 'none' : descending ? 'descending' : 'ascending',
      );
    }
    this.#applyFilter();
  }

  #show(start: number): void {
    const rows = this.#matches.slice(start, start + PAGE_ROWS);
    const [end, total] = [start + rows.length, this.#matches.length];
    const cellsOf = (row: Row): Tag[] =>
      this.columns.map(({ kind, draw, key }) => tag('td', { class: kind ?? '' }, draw?.(row) ?? String(key(row))));
    this.#start = start;
    this.#body.replaceChildren(...rows.map((row) => tag('tr', {}, ...cellsOf(row))));
    this.#position.textContent =
      total === 0 ? 'No match' : `${formatCount(start + 1)}–${formatCount(end)} of ${formatCount(total)}`;
    this.#previous.disabled = start === 0;
    this.#next.disabled = end >= total;
  }
}

/** Sizes, times and line numbers are left out, so that "404" finds a status and not a file of 404 bytes. */
function searchable(row: unknown[]): string {
  const texts = row.flat(2).filter((cell) => typeof cell === 'string');
  return `\t${texts.join('\t')}\t`.toLowerCase();
}
