import { ConfigError } from '../../api/errors.js';
import type { Cause } from '../../api/records.js';
import type { RecordLines } from '../../model/RecordBuffer.js';
import type { CrawlState, Row } from '../../model/rows.js';

export const FORMAT_VERSION = 2;

export function checkFormat(version: number, where: string): void {
  if (version <= FORMAT_VERSION) return;
  throw new ConfigError(
    `${where} holds a crawl in format ${version}, from a newer jspider; this one reads format ${FORMAT_VERSION}. ` +
      'Upgrade jspider, or use another place.',
  );
}

export function otherReleaseAtWork(place: string): ConfigError {
  return new ConfigError(
    `${place} is being crawled by another release of jspider. Install the same one on every node, or stop the others.`,
  );
}

/** `previous` is the copy that `snapshot` made. */
export type Generation = 'current' | 'previous';

/** A batch of `RecordLines` text. `position` orders them: a page's id, or the number of a plugin's result. */
export interface RecordChunk {
  position: number;
  lines: string;
}

/** Look-ups skip what does not exist, and return rows in any order unless they say otherwise. */
export interface StoreReads {
  state(): Promise<CrawlState | undefined>;
  /** The key of a plain GET is its URL. */
  rowsByKey(keys: string[]): Promise<Row[]>;
  rowsById(ids: number[]): Promise<Row[]>;
  /** In the order of their ids. With `causes`, only the rows that have one of them. */
  rowsAfter(id: number, limit: number, generation: Generation, causes?: Cause[]): Promise<Row[]>;

  keysById(ids: number[], generation: Generation): Promise<Map<number, string>>;
  /** The bytes of each page's LinkList. */
  linksOf(ids: number[], generation: Generation): Promise<Map<number, Uint8Array>>;
  /** What pages emitted, in order. */
  recordsAfter(collection: string, position: number, limit: number, generation: Generation): Promise<RecordChunk[]>;
  /** What plugins emitted in `finish`, in order. */
  resultsAfter(collection: string, position: number, limit: number, generation: Generation): Promise<RecordChunk[]>;
  /** The names of the current records' and results' collections, sorted. */
  collections(): Promise<string[]>;
  /** The sites that have rows with a position. */
  waitingSites(): Promise<string[]>;
  /** In the order of their positions. */
  waitingAfter(site: string, position: number, limit: number): Promise<Row[]>;
  /** Small named values, kept in groups: counters, cookies and the like. Without `keys`, the whole group. */
  values(group: string, keys?: string[]): Promise<Map<string, string>>;
}

export interface Transaction extends StoreReads {
  saveState(state: CrawlState): Promise<void>;
  insertRows(rows: Row[]): Promise<void>;
  /** A row's id, url and site never change. */
  updateRows(rows: Row[], generation?: Generation): Promise<void>;
  removeRows(ids: number[]): Promise<void>;
  /** Removes these pages' links and records. */
  removeContents(ids: number[]): Promise<void>;
  /** Copies these pages' links and records from `previous`. The pages must have none stored. */
  restoreContents(ids: number[]): Promise<void>;
  /** The pages must have no links stored. */
  insertLinks(links: [id: number, bytes: Uint8Array][]): Promise<void>;
  insertRecords(records: [id: number, ...RecordLines][]): Promise<void>;
  replaceResults(plugin: string, results: Iterable<RecordLines>): Promise<void>;
  saveValues(group: string, values: Map<string, string>): Promise<void>;
  removeValues(group: string): Promise<void>;
  /** Makes `previous` a copy of the current rows, links, records and results. */
  snapshot(): Promise<void>;
  /** Removes the whole crawl. */
  clear(): Promise<void>;
}

/** For the migration, which changes tables. */
export interface SqlTransaction extends Transaction {
  query<Columns extends unknown[]>(sql: string): Promise<Columns[]>;
}

export interface Storage {
  /** Sees only what has been committed. */
  read<T>(work: (store: StoreReads) => Promise<T>): Promise<T>;
  /**
   * All or nothing, and one at a time for a crawl, across processes too. After a lost connection `work` may be
   * called again, so it changes nothing outside the transaction.
   */
  transact<T>(work: (transaction: Transaction) => Promise<T>): Promise<T>;
  close(): Promise<void>;
}
