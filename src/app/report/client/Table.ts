import { button, type Content, type Tag, tag } from './dom.js';
import { formatCount } from './format.js';
import { RowFilter } from './RowFilter.js';

export interface Column<Row> {
  title: string;
  /** Each text that the cell shows. */
  texts(row: Row): string[];
  /** The sort key, if it is not the cell's first text. A column of the kind `number` sorts from the largest. */
  key?(row: Row): string | number;
  draw?(row: Row): Content | Content[];
  kind?: 'number' | 'short';
  /** The labels that it shows, if its kind is not `short`. */
  labels?(row: Row): string[];
  /** See `RowTexts`. */
  pageList?(row: Row): number;
}

const FEW_ROWS = 3;

/** Filters and sorts all rows, and draws one page of them, so that its speed hardly depends on their number. */
export class Table<Row> {
  readonly element: Tag;
  readonly #query: Tag;
  readonly #body = tag('tbody', {});
  readonly #position = tag('output', {});
  readonly #previous = button('Previous', () => this.#turn(-1));
  readonly #next = button('Next', () => this.#turn(1));
  readonly #headings: Tag[];
  readonly #filter: RowFilter<Row>;
  #matches: Row[] = [];
  #start = 0;
  #sorting: { column?: Column<Row>; descending: boolean } = { descending: false };

  constructor(
    name: string,
    private rows: Row[],
    private readonly columns: Column<Row>[],
    private readonly pageRows: number,
  ) {
    const textsOf = (amounts: boolean): ((row: Row) => string[]) => {
      const chosen = columns.filter(({ kind }) => (kind === 'number') === amounts);
      return (row) => chosen.flatMap(({ texts }) => texts(row));
    };
    this.#filter = new RowFilter({
      words: textsOf(false),
      amounts: textsOf(true),
      labels: (row) =>
        columns.flatMap(({ kind, texts, labels }) => (kind === 'short' ? texts(row) : (labels?.(row) ?? []))),
      pageList: columns.find(({ pageList }) => pageList)?.pageList,
    });
    this.#query = tag('input', { type: 'search', placeholder: 'Filter', 'aria-label': `Filter ${name}` });
    this.#query.addEventListener('input', () => this.#applyFilter());
    this.#headings = columns.map((column) =>
      tag(
        'th',
        { class: column.kind ?? '', scope: 'col' },
        button(column.title, () => this.#sortBy(column)),
      ),
    );
    const pager = tag('span', { class: 'pager' }, this.#position, this.#previous, this.#next);
    this.#previous.hidden = this.#next.hidden = rows.length <= pageRows;
    this.element = tag(
      'div',
      { class: rows.length <= FEW_ROWS ? 'few' : '' },
      tag('div', { class: 'controls' }, this.#query, pager),
      tag('table', { 'aria-label': name }, tag('thead', {}, tag('tr', {}, ...this.#headings)), this.#body),
    );
    this.#applyFilter();
  }

  filterBy(text: string): void {
    this.#query.value = text;
    this.#applyFilter();
  }

  #applyFilter(): void {
    const { rows } = this;
    const query = this.#query.value;
    const show = (matches: Row[]): void => {
      if (query !== this.#query.value || rows !== this.rows) return;
      this.#matches = matches;
      this.#body.setAttribute('aria-busy', 'false');
      this.#show(0);
    };
    this.#body.setAttribute('aria-busy', 'true');
    if (query === '') show(rows);
    else void this.#filter.matches(rows, query).then(show);
  }

  #sortBy(column: Column<Row>): void {
    const descending = this.#sorting.column === column ? !this.#sorting.descending : column.kind === 'number';
    this.#sorting = { column, descending };
    this.rows = this.rows
      .map((row) => ({ row, key: column.key?.(row) ?? column.texts(row)[0] }))
      .sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)) * (descending ? -1 : 1))
      .map(({ row }) => row);
    const order = descending ? 'descending' : 'ascending';
    for (const [index, heading] of this.#headings.entries()) {
      heading.setAttribute('aria-sort', this.columns[index] === column ? order : 'none');
    }
    this.#applyFilter();
  }

  #turn(pages: number): void {
    const start = this.#start + pages * this.pageRows;
    if (start >= 0 && start < this.#matches.length) this.#show(start);
  }

  #show(start: number): void {
    const rows = this.#matches.slice(start, start + this.pageRows);
    const [end, total] = [start + rows.length, this.#matches.length];
    const cellsOf = (row: Row): Tag[] =>
      this.columns.map(({ title, kind = '', draw, texts }) =>
        tag('td', { class: kind, 'data-title': title }, ...[draw?.(row) ?? texts(row).join(' ')].flat()),
      );
    this.#start = start;
    this.#body.replaceChildren(...rows.map((row) => tag('tr', {}, ...cellsOf(row))));
    this.#position.textContent =
      total === 0 ? 'No match' : `${formatCount(start + 1)}–${formatCount(end)} of ${formatCount(total)}`;
    // A button that is truly disabled would drop the keyboard's focus.
    this.#previous.setAttribute('aria-disabled', String(start === 0));
    this.#next.setAttribute('aria-disabled', String(end >= total));
  }
}
