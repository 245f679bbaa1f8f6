import { existsSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { ConfigError } from '../../../src/index.js';
import { INDEX_FILE, VERSION } from '../format.js';
import { clipped, withoutBreaks } from '../words.js';
import type { Query } from './query.js';
import { type Ranked, rank } from './rank.js';

const SNIPPET_WORDS = 32;
const MOST_SNIPPET_LENGTH = 400;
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

export const hasIndex = (outDir: string): boolean => existsSync(join(outDir, INDEX_FILE));

/** Reads one output folder's index. It writes nothing, and takes no lock that a crawl would wait for. */
export class SearchIndex {
  readonly #database: Sqlite.Database;

  private constructor(database: Sqlite.Database) {
    this.#database = database;
  }

  /** Opening is cheap, so a server opens it for each request, and sees a refresh at once. */
  static read<Result>(outDir: string, work: (index: SearchIndex) => Result): Result {
    const file = join(outDir, INDEX_FILE);
    let database: Sqlite.Database | undefined;
    try {
      database = new Sqlite(file, { readonly: true });
      if (database.pragma('user_version', { simple: true }) === VERSION) return work(new SearchIndex(database));
      throw new ConfigError(`${file} is no index of this version of jspider. ${REBUILD}`);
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

  rank(query: Query, limit: number): Ranked[] {
    return rank(this.#database, query, limit);
  }

  describe({ id, url }: Ranked, query: Query): SearchResult {
    type Row = Pick<SearchResult, 'title' | 'heading'> & { fragment: string | null };
    const { title, heading, fragment } = this.#database
      .prepare('SELECT title, heading, fragment FROM passages JOIN pages ON pages.id = page WHERE passages.id = ?')
      .get(id) as Row;
    const snippet = clipped(withoutBreaks(this.#snippet(id, query)).trim(), MOST_SNIPPET_LENGTH);
    return { url: linkTo(url, fragment), title, heading, snippet };
  }

  #snippet(id: number, { terms, words }: Query): string {
    const around = this.#database
      .prepare<[string, bigint], string>(
        `SELECT snippet(texts, 2, '', '', '…', ${SNIPPET_WORDS}) FROM texts WHERE texts MATCH ? AND rowid = ?`,
      )
      .pluck();
    const found = (phrases: string[]): string | undefined =>
      phrases.length > 0 ? around.get(phrases.join(' OR '), BigInt(id)) : undefined;
    const start = (): string =>
      this.#database.prepare('SELECT body FROM texts WHERE rowid = ?').pluck().get(id) as string;
    return found(terms) ?? found(words) ?? start();
  }

  page(url: string): (PageEntry & { markdown: string }) | undefined {
    return this.#database
      .prepare<[string], PageEntry & { markdown: string }>(
        'SELECT url, title, words, markdown FROM pages JOIN contents ON page = id WHERE url = ?',
      )
      .get(url);
  }

  /** Where the section with one of these fragments lies in the page's Markdown. */
  section(url: string, fragments: string[]): { start: number; end: number } | undefined {
    return this.#database
      .prepare<[string, string], { start: number; end: number }>(
        `SELECT start, end FROM passages JOIN pages ON pages.id = page
         WHERE url = ? AND fragment IN (SELECT value FROM json_each(?)) ORDER BY start`,
      )
      .get(url, JSON.stringify(fragments));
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
