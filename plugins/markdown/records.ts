export const DOCUMENTS = 'documents';
/** `{ url, headings, noindex }`, one for each document and in the same order. */
export const OUTLINES = 'outlines';
/** `{ url }` of each page on which `select` matched nothing. */
export const UNMATCHED = 'markdown.unmatched';

export interface MarkdownConfig {
  select: string | null;
}

export interface MarkdownDocument {
  url: string;
  title: string;
  description: string | null;
  language: string | null;
  words: number;
  markdown: string;
}
