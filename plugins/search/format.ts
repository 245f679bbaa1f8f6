export const INDEX_FILE = 'search.sqlite';

/** Goes up with any change to what is stored for a page. An index of another version is built anew. */
export const VERSION = 1;

/** One record, `{ digest }`, by which an index is known to be that of the stored crawl. */
export const STAMPS = 'search.index';

/**
 * A row of `passages` is a section, or a part of a long one. Its words are in `texts`, under the same id. `targets` are
 * the URLs that a page's content links to, a line each, and `inlinks` counts them.
 */
export const SCHEMA = `
  PRAGMA user_version = ${VERSION};
  CREATE TABLE stamp (digest TEXT NOT NULL);
  CREATE TABLE pages (
    id INTEGER PRIMARY KEY, url TEXT NOT NULL UNIQUE, digest TEXT NOT NULL, title TEXT NOT NULL, words INTEGER NOT NULL,
    inlinks INTEGER NOT NULL DEFAULT 0);
  CREATE TABLE contents (page INTEGER PRIMARY KEY, targets TEXT NOT NULL, markdown TEXT NOT NULL);
  CREATE TABLE passages (
    id INTEGER PRIMARY KEY, page INTEGER NOT NULL, start INTEGER NOT NULL, end INTEGER NOT NULL,
    heading TEXT NOT NULL, fragment TEXT, weight REAL NOT NULL, name TEXT, lastName TEXT, authority REAL,
    inlinks INTEGER NOT NULL DEFAULT 0);
  CREATE INDEX passages_by_page ON passages (page);
  CREATE INDEX passages_by_name ON passages (lastName) WHERE lastName IS NOT NULL;
  CREATE VIRTUAL TABLE texts USING fts5(
    title, heading, body, tokenize = "porter unicode61 remove_diacritics 2 categories 'L* N* M*'")`;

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
}
