import { existsSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { ConfigError } from '../../../src/index.js';
import { type Heading, INDEX_FILE, VERSION } from '../format.js';
import { clipped, MOST_HEADING_LENGTH } from '../text/clipped.js';
import { plainText } from './plainText.js';
import type { Query } from './query.js';
import { type Ranked, rank } from './rank.js';
import { Snippets } from './Snippets.js';
import { Tables } from './Tables.js';

/** How much Markdown is read on each side of a passage's start. What lies before it tells whether it starts in code. */
const MOST_CONTEXT = 20_000;
const REBUILD = 'Run the crawl again, which builds it anew.';

export interface SearchResult {
  url: string;
  title: string;
  /** Empty for the text above a page's first heading. */
  heading: string;
  snippet: string;
}

export interface PageEntry {
  url: string;
  title: string;
  words: number;
}

/** A hash route has used up the fragment, and takes the section as a parameter. */
function linkTo(url: string, fragment: string | null): string {
  if (fragment === null) return url;
  if (!url.includes('#')) return `${url}#${fragment}`;
  return `${url}${url.includes('?', url.indexOf('#')) ? '&' : '?'}id=${fragment}`;
}

/** By output folder, where its own index is of another version and could not be replaced. */
export const standIns = new Map<string, string>();

export const hasIndex = (outDir: string): boolean => existsSync(join(outDir, INDEX_FILE));

export class OtherVersionError extends ConfigError {}

/** Reads one output folder's index. It writes nothing, and takes no lock that a crawl would wait for. */
export class SearchIndex {
  readonly #database: Sqlite.Database;
  readonly #tables: Tables;

  private constructor(database: Sqlite.Database) {
    this.#database = database;
    this.#tables = new Tables(database);
  }

  /** Opening is cheap, so a server opens it for each request, and sees a refresh at once. */
  static read<Result>(outDir: string, work: (index: SearchIndex) => Result): Result {
    const file = standIns.get(outDir) ?? join(outDir, INDEX_FILE);
    let database: Sqlite.Database | undefined;
    try {
      database = new Sqlite(file, { readonly: true });
      // A query reads little twice, and filling a large cache costs more than it saves.
      database.pragma('cache_size = 16');
      if (database.pragma('user_version', { simple: true }) === VERSION) return work(new SearchIndex(database));
      throw new OtherVersionError(`${file} is no index of this version of jspider. ${REBUILD}`);
    } catch (error) {
      if (!(error instanceof Sqlite.SqliteError)) throw error;
      throw new Error(`${file} cannot be read: ${error.message}. ${REBUILD}`);
    } finally {
      database?.close();
    }
  }

  get stamp(): string | undefined {
    return this.#database.prepare<[], string>('SELECT digest FROM stamp').pluck().get();
  }

  /** The best sections first. Their scores can be compared with those of other indexes. */
  search(query: Query, limit: number): { score: number; result: SearchResult }[] {
    const { terms, sections } = rank(this.#tables, query, limit);
    const snippets = new Snippets(terms);
    return sections.map((section) => ({ score: section.score, result: this.#describe(section, snippets) }));
  }

  #describe({ page, defines, match: { section, start, end } }: Ranked, snippets: Snippets): SearchResult {
    const headings = this.#tables.headings(page.id);
    const { text = '', fragment = null, offset = 0 } = headings[section - 1] ?? {};
    const from = start - offset > MOST_CONTEXT ? start : offset;
    const to = Math.min(start + MOST_CONTEXT, end ?? Infinity, headings[section]?.offset ?? Infinity);
    const snippet = snippets.of(plainText(this.#tables.markdown(page.id, from, to), start - from), defines >= 1);
    return { url: linkTo(page.url, fragment), title: page.title, heading: clipped(text, MOST_HEADING_LENGTH), snippet };
  }

  page(url: string): (PageEntry & { markdown: string }) | undefined {
    const page = this.#tables.pageAt(url);
    return page && { url, title: page.title, words: page.words, markdown: this.#tables.markdown(page.id) };
  }

  /** Where the section with one of these fragments lies in the page's Markdown, with the sections under it. */
  section(url: string, fragments: string[]): { start: number; end: number | undefined } | undefined {
    const page = this.#tables.pageAt(url);
    const headings = page ? this.#tables.headings(page.id) : [];
    const isMeant = ({ fragment }: Heading): boolean => fragment !== null && fragments.includes(fragment);
    const first = headings.findIndex(isMeant);
    if (first < 0) return undefined;
    // The sections on one page of a PDF have one fragment.
    const { level, offset } = headings[first];
    const rest = headings.slice(first + 1);
    return { start: offset, end: rest.find((next) => next.level <= level && !isMeant(next))?.offset };
  }

  /** Counts the pages whose URL holds `part`. */
  count(part: string): number {
    return this.#database.prepare('SELECT count(*) FROM pages WHERE instr(url, ?)').pluck().get(part) as number;
  }

  list(part: string, offset: number, limit: number): PageEntry[] {
    return this.#database
      .prepare<[string, number, number], PageEntry>(
        'SELECT url, title, words FROM pages WHERE instr(url, ?) ORDER BY url LIMIT ? OFFSET ?',
      )
      .all(part, limit, offset);
  }
}
