import type { PluginContext } from '../../src/index.js';
import { FAILED, type Item, type Problem } from './collections.js';
import { isFilled } from './scrapePage.js';
import { allFields, type ScraperConfig } from './settings.js';

const MOST_WARNINGS = 20;
const MOST_COLUMNS = 100;

interface Column {
  name: string;
  required: boolean;
  filled: number;
  firstGap?: string;
}

/** Counts what was scraped, and gives the summary and the verdict. */
export class Tally {
  #items = 0;
  readonly #columns: Column[];
  /** Set where the pages name the fields, as a table's headings do. */
  readonly #names: Set<string> | undefined;
  readonly #problems = new Map<string, { count: number; example: string }>();

  constructor(private readonly context: PluginContext<ScraperConfig>) {
    this.#columns = allFields(context.config).map(([name, { required }]) => ({ name, required, filled: 0 }));
    if (context.config.table !== null || this.#columns.length === 0) {
      this.#names = new Set(['_url', ...this.#columns.map(({ name }) => name)]);
    }
  }

  addItem(item: Item): void {
    this.#items++;
    if (this.#names) this.#addColumns(item, this.#names);
    for (const column of this.#columns) {
      if (Object.hasOwn(item, column.name) && isFilled(item[column.name])) column.filled++;
      else column.firstGap ??= item._url;
    }
  }

  #addColumns(item: Item, names: Set<string>): void {
    for (const name of Object.keys(item)) {
      if (names.has(name) || names.size > MOST_COLUMNS) continue;
      names.add(name);
      this.#columns.push({ name, required: false, filled: 0 });
    }
  }

  addProblem({ kind, example }: Problem): void {
    const known = this.#problems.get(kind) ?? { count: 0, example };
    known.count++;
    this.#problems.set(kind, known);
  }

  report(): void {
    const { log } = this.context;
    for (const [kind, { count, example }] of [...this.#problems].slice(0, MOST_WARNINGS)) {
      log.warn(`${kind}: ${example}${count > 1 ? `, and ${count - 1} more` : ''}`);
    }
    if (this.#problems.size > MOST_WARNINGS) log.warn(`${this.#problems.size - MOST_WARNINGS} more kinds of problem.`);
    if (this.#items > 0) log.info(this.#fillRates());
    for (const message of this.#failures()) {
      this.context.fail(message);
      this.context.emit(FAILED, { run: this.context.crawl.run, message });
    }
  }

  #fillRates(): string {
    const items = this.#items;
    const width = Math.max(0, ...this.#columns.map(({ name }) => name.length));
    const lines = this.#columns.map(({ name, filled }) => {
      // Rounded down, so that 100% means all.
      const percent = String(Math.floor((100 * filled) / items));
      return `${name.padEnd(width)}  ${percent.padStart(3)}%  ${filled} of ${items}`;
    });
    return [`Scraped ${items} ${items === 1 ? 'item' : 'items'}. Fields filled:`, ...lines].join('\n');
  }

  #failures(): string[] {
    if (this.#items === 0) return [`No items were scraped: ${this.#whyNone()}.`];
    const gaps = this.#columns.filter(({ required, filled }) => required && filled < this.#items);
    if (gaps.length === 0 && this.#columns.every(({ filled }) => filled === 0)) {
      return ['Nothing was scraped: every field of every item is empty.'];
    }
    const lost = this.context.config.expect.filter(
      (name) => !this.#columns.some((column) => column.name === name && column.filled > 0),
    );
    return [
      ...lost.map((name) => `No item has the field ${name}, which the settings expect.`),
      ...gaps.map(
        ({ name, filled, firstGap }) =>
          `The required field ${name} is missing from ${this.#items - filled} of ${this.#items} items, first on ${firstGap}`,
      ),
    ];
  }

  #whyNone(): string {
    const { item, table, json, match } = this.context.config;
    const pages = `no ${json === null ? 'HTML page' : 'JSON answer'}${match === null ? '' : ` whose URL matches ${match}`}`;
    if (json !== null) return `${pages} has items at ${json}`;
    if (table !== null) return `${pages} has a table "${table}" with rows (scripts are not run)`;
    return item === null ? `${pages} was read` : `${pages} holds "${item}" (scripts are not run)`;
  }
}
