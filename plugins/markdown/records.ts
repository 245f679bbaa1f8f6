import type { MarkdownHeading } from '../../src/index.js';

export const DOCUMENTS = 'documents';
/** One for each document and in the same order. */
export const OUTLINES = 'outlines';
/** `{ url }` of each page on which `select` matched nothing. */
export const UNMATCHED = 'markdown.unmatched';

/** Titles and descriptions of all pages are held at once for llms.txt. */
export const MOST_CHARACTERS = 1000;

export interface MarkdownConfig {
  select: string | null;
  pages: 'content' | 'all';
}

export interface MarkdownDocument {
  url: string;
  title: string;
  description: string | null;
  language: string | null;
  words: number;
  markdown: string;
}

export interface Outline {
  url: string;
  headings: MarkdownHeading[];
  noindex: boolean;
}
