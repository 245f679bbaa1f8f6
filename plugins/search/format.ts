export const INDEX_FILE = 'search.sqlite';

/** Goes up with any change to what is stored for a page. An index of another version is built anew. */
export const VERSION = 3;

/** One record, `{ digest }`, by which an index is known to be that of the stored crawl. */
export const STAMPS = 'search.index';

/**
 * An inverted index finds the likely pages, and each page's `tokens` then tell its best passages. Unlike FTS5, it need
 * not score every match before it answers.
 *
 * A segment is a run of pages with a vocabulary of its own, so that writing needs only so much memory. A bucket has the
 * terms with one hash, a line each. Its `entries` are each term's id and the end of its `postings`.
 * `measures` has an entry for each page in each blob. `texts` has the Markdown, in pieces.
 */
export const SCHEMA = `
  PRAGMA page_size = 16384;
  PRAGMA user_version = ${VERSION};
  CREATE TABLE stamp (digest TEXT NOT NULL);
  CREATE TABLE pages (
    id INTEGER PRIMARY KEY, url TEXT NOT NULL UNIQUE, digest TEXT NOT NULL, title TEXT NOT NULL, words INTEGER NOT NULL);
  CREATE TABLE contents (page INTEGER PRIMARY KEY, passages BLOB NOT NULL, tokens BLOB NOT NULL);
  CREATE TABLE outlines (page INTEGER PRIMARY KEY, headings TEXT NOT NULL);
  CREATE TABLE texts (page INTEGER NOT NULL, start INTEGER NOT NULL, text TEXT NOT NULL, UNIQUE (page, start));
  CREATE TABLE segments (firstPage INTEGER PRIMARY KEY, firstBucket INTEGER NOT NULL, buckets INTEGER NOT NULL);
  CREATE TABLE buckets (id INTEGER PRIMARY KEY, terms TEXT NOT NULL, entries BLOB NOT NULL, postings BLOB NOT NULL);
  CREATE TABLE measures (checksum INTEGER NOT NULL, lengths BLOB NOT NULL, weights BLOB NOT NULL, places BLOB NOT NULL)`;

export const PIECE_LENGTH = 1 << 14;

/** A token is a term's id, then its field in two bits, then `EXTRA`. */
export const Field = { body: 0, heading: 2, title: 4, path: 6 } as const;
export const FIELD_MASK = 6;
/** Marks a term that is no word of its own: a part of the word before it, a pair of characters or a defined name. */
export const EXTRA = 1;
export const ID_SHIFT = 3;

/** A posting is a page's number in its segment, above these counts of the term. A word counts 2, and an extra term 1. */
export const Counts = { body: 0x1ff, heading: 0x3e00, title: 0xc000 } as const;
export const PAGE_SHIFT = 16;

/**
 * The numbers of one passage: its first token, its place in the Markdown, its words, those of them in links, and its
 * section. Section 0 is above the first heading. The first passage holds only the title and the path.
 */
export const Passage = { token: 0, offset: 1, words: 2, linked: 3, section: 4, size: 5 } as const;

/** What the plugin `markdown` emits as `documents` and `outlines`, as far as it is indexed. */
export interface Document {
  url: string;
  title: string;
  words: number;
  markdown: string;
  headings: Heading[];
  noindex: boolean;
}

export interface Heading {
  /** 7 for a defined term. */
  level: number;
  text: string;
  fragment: string | null;
  offset: number;
  /** Marks the start of a PDF's page within a section, whose heading it repeats. */
  continues?: true;
}

export function bucketOf(term: string, buckets: number): number {
  let hash = 0;
  for (let at = 0; at < term.length; at++) hash = Math.imul(hash ^ term.charCodeAt(at), 0x01000193);
  return (hash >>> 4) % buckets;
}

export const blobOf = ({ buffer, byteOffset, byteLength }: Uint32Array | Float32Array): Buffer =>
  Buffer.from(buffer, byteOffset, byteLength);

export const integersIn = ({ buffer, byteOffset, length }: Buffer): Uint32Array =>
  new Uint32Array(buffer, byteOffset, length >>> 2);

export const floatsIn = ({ buffer, byteOffset, length }: Buffer): Float32Array =>
  new Float32Array(buffer, byteOffset, length >>> 2);

/** From 0.2 to 1. A list of links, as in an index, seldom answers anything. */
export const weightOfLinks = (linked: number, words: number): number =>
  1 - 0.8 * Math.min(1, linked / Math.max(1, words)) ** 2;
