import type { DocumentType, MarkdownHeading } from '../../src/index.js';

export const DOCUMENTS = 'documents';
/** One for each document and in the same order. */
export const OUTLINES = 'outlines';
/** `{ url }` of each page on which `select` matched nothing. */
export const UNMATCHED = 'markdown.unmatched';

export const INDEX = 'llms.txt';
export const FULL = 'llms-full.txt';

/** Titles and descriptions of all pages are held at once for llms.txt. */
export const MOST_CHARACTERS = 1000;

export interface MarkdownConfig {
  select: string | null;
  pages: 'content' | 'all';
  documents: boolean;
}

export interface MarkdownDocument {
  url: string;
  type: 'html' | DocumentType;
  title: string;
  description: string | null;
  author: string | null;
  /** ISO 8601. */
  date: string | null;
  language: string | null;
  words: number;
  markdown: string;
}

export interface Outline {
  url: string;
  headings: MarkdownHeading[];
  noindex: boolean;
  /** For each page of a PDF, the index in the Markdown at which it starts. */
  pages?: number[];
}
