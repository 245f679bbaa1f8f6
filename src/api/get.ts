import type { ActionResults, PageAction } from './actions.js';
import type { DocumentType } from './documents.js';
import type { CrawlOptions, RequestFlags } from './options.js';
import type { Cause } from './records.js';

export type PageFormat = 'markdown' | 'text' | 'html' | 'rawHtml' | 'links' | 'images';

/** What to make of a page. */
export interface FormatOptions {
  /** Markdown is always made. */
  formats?: PageFormat[];
  /** False takes the whole page, with its navigation. */
  mainContent?: boolean;
  /** Selectors: only what the first matches, and nothing that the second does. */
  select?: string;
  omit?: string;
  /** Performed in a browser, before the page is read. */
  actions?: PageAction[];
}

export interface GetOptions
  extends FormatOptions,
    RequestFlags,
    Pick<CrawlOptions, 'overrides' | 'as' | 'log' | 'signal'> {}

/** One page or document, in the formats that were asked for. */
export interface PageContent {
  /** After redirects. */
  url: string;
  status: number;
  contentType: string | null;
  /** `code` is JSON, XML or another text, which the Markdown has as a code block. */
  type: 'html' | 'code' | DocumentType;
  title: string;
  description: string | null;
  author: string | null;
  date: string | null;
  language: string | null;
  /** Of a PDF. */
  pages?: number;
  /** The `meta` elements by name, and `favicon`. A name that is repeated has a list. */
  meta: Record<string, string | string[]>;
  markdown: string;
  text?: string;
  /** The content without scripts, with absolute links. */
  html?: string;
  /** The whole page as it was sent, or as its scripts left it. */
  rawHtml?: string;
  links?: string[];
  images?: string[];
  actions?: ActionResults;
}

/** Why `get` has no page to give. */
export class PageError extends Error {
  override name = 'PageError';

  constructor(
    readonly url: string,
    readonly reason: string,
    override readonly cause: Cause,
    /** What came in its place, such as an error page or a login form. */
    readonly page?: PageContent,
  ) {
    super(`${url}: ${reason}`);
  }
}
