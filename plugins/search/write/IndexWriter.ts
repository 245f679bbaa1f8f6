import { createHash } from 'node:crypto';
import { crc32 } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { blobOf, type Document, integersIn, PAGE_SHIFT, PIECE_LENGTH, SCHEMA, weightOfLinks } from '../format.js';
import { clipped, MOST_HEADING_LENGTH } from '../text/clipped.js';
import { Words } from '../text/Words.js';
import { digestOf } from './digest.js';
import { Integers } from './Integers.js';
import { Segment } from './Segment.js';
import { tokenize } from './tokenize.js';

/** What a page gains each time that the links to it double. */
const LINK_GAIN = 0.01;
const NOINDEX_WEIGHT = 0.5;
/** A page that is one long block of code, as a module's source is, uses names and does not explain them. */
const LISTING = { weight: 0.6, leastLength: 500, leastShare: 0.85 };

export interface Written {
  pages: number;
  stamp: string;
}

/** The checksums of the URLs, without their fragments. */
function pagesOf(urls: string[]): Set<number> {
  const pages = new Set<string>();
  for (const url of urls) pages.add(url.includes('#') ? url.slice(0, url.indexOf('#')) : url);
  return new Set(Array.from(pages, (page) => crc32(page)));
}

function isListing(markdown: string): boolean {
  const fence = /^`{3,}/m.exec(markdown.slice(0, markdown.length * (1 - LISTING.leastShare)));
  const length = fence ? markdown.indexOf(`\n${fence[0]}`, fence.index) - fence.index : 0;
  return length > Math.max(LISTING.leastLength, LISTING.leastShare * markdown.length);
}

/** Writes a new index. Nobody reads it until it is whole, and one that a kill leaves is thrown away. */
export class IndexWriter {
  readonly #database: Sqlite.Database;
  readonly #insert: Record<'page' | 'content' | 'outline' | 'text' | 'segment' | 'bucket', Sqlite.Statement>;
  readonly #tokens = new Integers();
  readonly #lengths: number[] = [];
  readonly #weights: number[] = [];
  /** How many other pages link to each, by its URL's checksum. */
  readonly #inlinks = new Map<number, number>();
  readonly #ids = new Map<string, number>();
  #segment = new Segment();
  #buckets = 0;

  constructor(file: string) {
    this.#database = new Sqlite(file);
    this.#database.exec(`PRAGMA journal_mode = MEMORY; PRAGMA cache_size = -4000; BEGIN; ${SCHEMA}`);
    const into = (table: string, columns: number): Sqlite.Statement =>
      this.#database.prepare(`INSERT INTO ${table} VALUES (${Array(columns).fill('?')})`);
    this.#insert = {
      page: into('pages', 5),
      content: into('contents', 3),
      outline: into('outlines', 2),
      text: into('texts', 3),
      segment: into('segments', 3),
      bucket: into('buckets', 4),
    };
  }

  get pages(): number {
    return this.#ids.size;
  }

  has(url: string): boolean {
    return this.#ids.has(url);
  }

  add(document: Document): void {
    const { url, markdown, headings, noindex } = document;
    const [page, title] = [this.#lengths.length, clipped(document.title, MOST_HEADING_LENGTH)];
    this.#tokens.length = 0;
    const { passages, words, linked, targets } = tokenize(
      { ...document, title },
      this.#segment.vocabulary,
      this.#tokens,
    );
    this.#segment.add(this.#tokens.filled);
    this.#lengths.push(words);
    this.#weights.push(
      weightOfLinks(linked, words) * (noindex ? NOINDEX_WEIGHT : 1) * (isListing(markdown) ? LISTING.weight : 1),
    );
    this.#ids.set(url, page);
    this.#countLinks(url, targets, 1);

    this.#insert.page.run(page, url, digestOf(document), title, document.words);
    this.#insert.content.run(page, blobOf(Uint32Array.from(passages)), blobOf(this.#tokens.filled));
    this.#insert.outline.run(page, JSON.stringify(headings));
    for (let start = 0, end = 0; start < markdown.length; start = end) {
      end = start + PIECE_LENGTH;
      if ((markdown.codePointAt(end - 1) ?? 0) > 0xffff) end--;
      this.#insert.text.run(page, start, markdown.slice(start, end));
    }
    if (this.#segment.isFull) this.#endSegment();
  }

  /** The page's number stays taken, with a weight of 0. */
  remove(url: string): void {
    const page = this.#ids.get(url);
    if (page === undefined) return;
    const pieces = this.#database.prepare('SELECT text FROM texts WHERE page = ? ORDER BY start').pluck().all(page);
    const words = new Words(pieces.join(''));
    while (words.next());
    this.#countLinks(url, words.targets, -1);
    this.#ids.delete(url);
    this.#lengths[page] = this.#weights[page] = 0;
    this.#database.exec(`DELETE FROM pages WHERE id = ${page}`);
    for (const table of ['contents', 'outlines', 'texts'])
      this.#database.exec(`DELETE FROM ${table} WHERE page = ${page}`);
  }

  #countLinks(url: string, targets: string[], step: 1 | -1): void {
    const own = crc32(url);
    for (const target of pagesOf(targets)) {
      if (target !== own) this.#inlinks.set(target, (this.#inlinks.get(target) ?? 0) + step);
    }
  }

  /** So that a removed page makes no term seem commoner. */
  #dropRemovedPostings(): void {
    const rows = this.#database.prepare<[], [number, number]>(
      'SELECT id, firstPage FROM segments JOIN buckets ON id >= firstBucket AND id < firstBucket + buckets',
    );
    const read = this.#database.prepare<[number], Buffer[]>('SELECT entries, postings FROM buckets WHERE id = ?').raw();
    const update = this.#database.prepare('UPDATE buckets SET entries = ?, postings = ? WHERE id = ?');
    for (const [id, firstPage] of rows.raw().all()) {
      const [entries, postings] = (read.get(id) as Buffer[]).map(integersIn);
      let kept = 0;
      for (let entry = 1, at = 0; entry < entries.length; entry += 2) {
        for (; at < entries[entry]; at++) {
          if (this.#weights[firstPage + (postings[at] >>> PAGE_SHIFT)] > 0) postings[kept++] = postings[at];
        }
        entries[entry] = kept;
      }
      if (kept < postings.length) update.run(blobOf(entries), blobOf(postings.subarray(0, kept)), id);
    }
  }

  #endSegment(): void {
    const buckets = this.#segment.buckets();
    this.#insert.segment.run(this.#lengths.length - this.#segment.pages, this.#buckets, buckets.length);
    for (const { terms, entries, postings } of buckets) {
      this.#insert.bucket.run(this.#buckets++, terms.join('\n'), blobOf(entries), blobOf(postings));
    }
    this.#segment = new Segment();
  }

  /** The stamp is a digest of all pages, unless one is given. */
  commit(given?: string): Written {
    if (this.#segment.pages > 0) this.#endSegment();
    if (this.pages < this.#lengths.length) this.#dropRemovedPostings();
    const mean = this.#lengths.reduce((sum, length) => sum + length, 0) / this.pages || 1;
    const weights = Float32Array.from(this.#weights);
    // The order of the URLs settles a tie, since that of the pages depends on timing.
    const places = new Uint32Array(weights.length);
    const pages = this.#database
      .prepare<[], [number, string, string]>('SELECT id, url, digest FROM pages ORDER BY url')
      .raw();
    const hash = createHash('sha1');
    let place = 0;
    for (const [page, url, digest] of pages.iterate()) {
      hash.update(`${url} ${digest}\n`);
      places[page] = place++;
      weights[page] *= 1 + LINK_GAIN * Math.log2(1 + (this.#inlinks.get(crc32(url)) ?? 0));
    }
    const lengths = Float32Array.from(this.#lengths, (length) => length / mean);
    const blobs = [lengths, weights, places].map(blobOf);
    this.#database.prepare('INSERT INTO measures VALUES (?, ?, ?, ?)').run(crc32(Buffer.concat(blobs)), blobs);
    const stamp = given ?? hash.digest('base64');
    this.#database.prepare('INSERT INTO stamp VALUES (?)').run(stamp);
    this.#database.exec('COMMIT');
    return { pages: this.pages, stamp };
  }

  close(): void {
    this.#database.close();
  }
}
