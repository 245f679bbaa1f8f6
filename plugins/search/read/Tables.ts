import type { Database, Statement } from 'better-sqlite3';
import { bucketOf, floatsIn, type Heading, integersIn, PIECE_LENGTH } from '../format.js';

export interface SegmentRow {
  firstPage: number;
  firstBucket: number;
  buckets: number;
}

/** A term in one segment. */
export interface Entry {
  id: number;
  pages: number;
  postings(): Uint32Array;
}

/** Each list has an entry for each page's number. */
export interface Measures {
  /** A number that is no longer used has the weight 0. */
  pages: number;
  /** In words, as a share of the mean. */
  lengths: Float32Array;
  /** How much a match counts, about 1. */
  weights: Float32Array;
  /** In the order of the URLs. */
  places: Uint32Array;
}

export interface PageRow {
  id: number;
  url: string;
  /** The same for pages with the same content. */
  digest: string;
  title: string;
  words: number;
}

/** Kept between queries, since reading them is much of a query's time in a large index. */
let latest: (Measures & { checksum: number }) | undefined;

/** Decodes the index's rows. */
export class Tables {
  readonly #database: Database;
  readonly #statements = new Map<string, Statement>();
  readonly #outlines = new Map<number, Heading[]>();

  constructor(database: Database) {
    this.#database = database;
  }

  #prepared(sql: string): Statement {
    const statement = this.#statements.get(sql) ?? this.#database.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  #row<Row>(sql: string, ...values: unknown[]): Row {
    return this.#prepared(sql).get(...values) as Row;
  }

  segments(): SegmentRow[] {
    return this.#prepared('SELECT * FROM segments ORDER BY firstPage').all() as SegmentRow[];
  }

  measures(): Measures {
    const { checksum } = this.#row<{ checksum: number }>('SELECT checksum FROM measures');
    if (latest?.checksum !== checksum) {
      const { lengths, weights, places } = this.#row<Record<keyof Measures, Buffer>>('SELECT * FROM measures');
      const pages = floatsIn(weights).reduce((count, weight) => count + Math.sign(weight), 0);
      latest = { checksum, pages, lengths: floatsIn(lengths), weights: floatsIn(weights), places: integersIn(places) };
    }
    return latest;
  }

  entry({ firstBucket, buckets }: SegmentRow, term: string): Entry | undefined {
    const bucket = firstBucket + bucketOf(term, buckets);
    const row = this.#row<{ terms: string; entries: Buffer }>(
      'SELECT terms, entries FROM buckets WHERE id = ?',
      bucket,
    );
    const index = row.terms.split('\n').indexOf(term);
    if (index < 0) return undefined;
    const entries = integersIn(row.entries);
    const [start, end] = [entries[2 * index - 1] ?? 0, entries[2 * index + 1]];
    const all = (): Buffer =>
      this.#row<{ postings: Buffer }>('SELECT postings FROM buckets WHERE id = ?', bucket).postings;
    return { id: entries[2 * index], pages: end - start, postings: () => integersIn(all()).subarray(start, end) };
  }

  page(id: number): PageRow {
    return this.#row('SELECT * FROM pages WHERE id = ?', id);
  }

  pageAt(url: string): PageRow | undefined {
    return this.#row('SELECT * FROM pages WHERE url = ?', url);
  }

  content(page: number): { passages: Uint32Array; tokens: Uint32Array } {
    const sql = 'SELECT passages, tokens FROM contents WHERE page = ?';
    const { passages, tokens } = this.#row<{ passages: Buffer; tokens: Buffer }>(sql, page);
    return { passages: integersIn(passages), tokens: integersIn(tokens) };
  }

  headings(page: number): Heading[] {
    const headings: Heading[] =
      this.#outlines.get(page) ??
      JSON.parse(this.#row<{ headings: string }>('SELECT headings FROM outlines WHERE page = ?', page).headings);
    this.#outlines.set(page, headings);
    return headings;
  }

  markdown(page: number, start = 0, end = Number.POSITIVE_INFINITY): string {
    const sql = 'SELECT start, text FROM texts WHERE page = ? AND start > ? AND start < ? ORDER BY start';
    const pieces = this.#prepared(sql).all(page, start - PIECE_LENGTH, end) as { start: number; text: string }[];
    const first = pieces[0]?.start ?? 0;
    return pieces
      .map(({ text }) => text)
      .join('')
      .slice(start - first, end - first);
  }
}
