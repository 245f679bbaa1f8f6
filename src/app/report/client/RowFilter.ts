import { data, eachPacked } from './content.js';
import { readable } from './format.js';

/** What a filter sees of a row. */
export interface RowTexts<Row> {
  words(row: Row): string[];
  /** Its status, severity and the like. */
  labels(row: Row): string[];
  amounts(row: Row): string[];
  /** The number of its list in `findingPages`, which has the pages that the row has no room for. */
  pageList?(row: Row): number;
}

type Part = 'words' | 'labels' | 'amounts';

/** Quoted, these ask for a label, and never for a title or a link's text that happens to say the same. */
const LABEL = /^(\d{3}|new|known|changed|gone|error|warning|notice|failed|broken|unverifiable|waiting|left out)$/;

/** One spelling for all that a reader would take for the same text. */
function folded(text: string): string {
  return readable(text).normalize().toLowerCase().replace(/[“”]/g, '"');
}

let pageTexts: string[] | undefined;

async function listsWithPage(wanted: string): Promise<Set<number>> {
  pageTexts ??= data.resources.map(([url]) => folded(`\t${url}\t`));
  const matches = pageTexts.map((text) => text.includes(wanted));
  const lists = new Set<number>();
  await eachPacked('findingPages', (list, page) => matches[page] && lists.add(list));
  return lists;
}

/** Finds rows by the text that their cells show. */
export class RowFilter<Row> {
  readonly #known = { words: new Map<Row, string>(), labels: new Map<Row, string>(), amounts: new Map<Row, string>() };

  constructor(private readonly texts: RowTexts<Row>) {}

  /**
   * Every term must occur in the row. A path must begin a cell. What stands in quotes must be a whole cell, and sizes
   * and times are passed over. If no row is left, sizes and times count, and quoted words may be a part of a cell.
   */
  async matches(rows: Row[], query: string): Promise<Row[]> {
    // URLs of the base site are shown without its origin, and may be typed with it.
    const site = new RegExp(`(?<![^\\s"])(\\w+://)?${new URL(data.origin).host.replace(/\W/g, '\\$&')}(?=/)`, 'g');
    const terms = [
      ...folded(query)
        .replace(site, '')
        .matchAll(/"(.+?)"(?!\S)|\S+/g),
    ];
    const passing = async (isStrict: boolean): Promise<Row[]> => {
      let left = rows;
      for (const [word, quoted] of terms)
        left = left.filter(await this.#testOf(quoted ?? word.replace(/^"/, ''), quoted !== undefined, isStrict));
      return left;
    };
    const exact = await passing(true);
    return exact.length > 0 ? exact : passing(false);
  }

  async #testOf(term: string, isQuoted: boolean, isStrict: boolean): Promise<(row: Row) => boolean> {
    if (isQuoted && LABEL.test(term)) return (row) => this.#textOf(row, 'labels').includes(`\t${term}\t`);
    const isPath = term.startsWith('/');
    const wanted = isQuoted && (isStrict || isPath) ? `\t${term}\t` : isPath ? `\t${term}` : term;
    const { pageList } = this.texts;
    const lists = pageList && (await listsWithPage(wanted));
    return (row) =>
      this.#textOf(row, 'words').includes(wanted) ||
      (pageList && lists?.has(pageList(row))) ||
      (!isStrict && this.#textOf(row, 'amounts').includes(wanted));
  }

  /** A path inside a sentence begins a cell of its own. */
  #textOf(row: Row, part: Part): string {
    const known = this.#known[part];
    const text =
      known.get(row) ??
      folded(`\t${this.texts[part](row).join('\t')}\t`).replace(/[ "]\/\S*/g, (path) => `${path[0]}\t${path.slice(1)}`);
    known.set(row, text);
    return text;
  }
}
