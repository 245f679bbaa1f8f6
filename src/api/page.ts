import type { Cheerio, CheerioAPI } from 'cheerio';
import type { Document, Element } from 'domhandler';
import type { Method } from './records.js';

/** One place in an HTML page or style sheet that names a URL. */
export interface PageLink {
  /** Absolute, with its fragment and without credentials. As written when `malformed`. */
  url: string;
  /** The parts of `url` before and after its `#`. */
  document: string;
  fragment: string;
  kind: 'link' | 'asset';
  malformed: boolean;
  /** Counts from 1. */
  line: number;
  /** An anchor's text or an image's alternative text; else empty. */
  text: string;
  /** The byte range of `page.body` that spells the URL, without quotes. */
  start: number;
  end: number;
  /** The lower-case element and attribute that hold it; empty where there is none. */
  tag: string;
  attribute: string;
}

/** A link as a rewriter needs it. */
export interface LinkPlace extends Pick<PageLink, 'kind' | 'start' | 'end' | 'attribute'> {
  /** As written, with the document's escapes undone. */
  href: string;
  /** Absolute, without fragment and credentials. */
  url: string;
}

/** A text in a tag or after it, and the byte range of the body that spells it. */
export interface TagText {
  text: string;
  start: number;
  end: number;
}

/** A start tag as it is written. */
export interface PageTag {
  /** In lower case. */
  readonly name: string;
  /** Counts from 1. */
  readonly line: number;
  /** Whether it lies in a `<template>`, and so is not part of the page. */
  readonly inTemplate: boolean;
  /** Its byte range in the body. */
  readonly start: number;
  readonly end: number;
  /** As written, of a `script`, `style`, `title`, `textarea`, `iframe` or `template`. Else empty. */
  readonly content: TagText;
  /** The value, with character references decoded, and where the attribute's name starts. */
  attribute(name: string): (TagText & { nameStart: number }) | undefined;
}

export interface FollowOptions {
  /** Becomes that page's `page.data`. It must survive JSON. Where several pages give some, the first counts. */
  data?: unknown;
  /** Requests the URL, also on a site that is not crawled, and follows nothing from it but redirects. */
  checkOnly?: boolean;
  /** `link` unless given. */
  kind?: 'link' | 'asset';
  /** The URL is a guess. If it fails and no page links to it, the crawl's counts and resources leave it out. */
  probe?: boolean;
  /** The result is incomplete if the URL is left out for being on another site, or for nofollow. */
  required?: boolean;
}

export interface RequestOptions extends FollowOptions {
  /** POST where there is a body, else GET. */
  method?: Method;
  /** An object or a list is sent as JSON, and so is a text that parses as one. Any other text is sent as a form. */
  body?: string | object;
  /** They replace the site's headers of the same name, and are stored with the crawl. */
  headers?: Record<string, string>;
}

/** What to send in place of a form's own values. A list repeats the name, and null leaves it out. */
export type FormFields = Record<string, string | number | readonly (string | number)[] | null>;

/** A heading of a page, and its place in the page's Markdown. */
export interface MarkdownHeading {
  /** 1 to 6, or 7 for a defined term that has an id. */
  level: number;
  /** Plain text. */
  text: string;
  /** What leads to it in the page's URL, without the `#`. */
  fragment: string | null;
  /** The index in the Markdown at which its line starts. */
  offset: number;
}

/** What can be read of a page. `crawl()` gives these. */
export interface CrawledPage {
  readonly url: string;
  /** What it was asked with. `headers` are only those of this one request, by lower-case name. */
  readonly request: { method: Method; body?: string; headers?: Record<string, string> };
  readonly status: number;
  /** Names are in lower case; a repeated header is joined with commas. */
  readonly headers: Readonly<Record<string, string>>;
  readonly mime: string;
  /** Without Content-Encoding. */
  readonly body: Buffer;
  /** The name of the character encoding that `text` is decoded with. */
  readonly encoding: string;
  readonly text: string;
  /** The text of `<title>`, on one line. Empty without one, and for anything but HTML. */
  readonly title: string;
  /** The body, parsed on first use. It throws for one that is not JSON. */
  // biome-ignore lint/suspicious/noExplicitAny: as JSON.parse gives it
  readonly json: any;
  /** The main content in GitHub's Markdown, made on first use. Empty for anything but HTML. */
  readonly markdown: string;
  readonly data: unknown;
  /** The crawl's base URL, after its redirects. */
  readonly baseUrl: string;
  readonly checkOnly: boolean;
  /** Whether a browser ran it. The body is then what its scripts made of the page. */
  readonly rendered: boolean;
  /** The first uncaught errors of its scripts, if a browser ran it. */
  readonly scriptErrors: readonly string[];
  /** The URL of a page that `crawl()` has given already, and that this one repeats. Null in `think`. */
  readonly duplicateOf: string | null;
  readonly $: CheerioAPI;
  /** The node `$.root()[0]`, without the cost of loading cheerio. */
  readonly root: Document;
  readonly links: readonly PageLink[];
  /** The ids and anchor names that a fragment can point at, as often as the page gives them. */
  readonly anchors: readonly string[];
  /** The start tags with these names, in order. They come from the pass that finds the links, and need no tree. */
  tags(...names: string[]): PageTag[];
  /** Queries in jsoup's dialect. */
  select(query: string): Cheerio<Element>;
  /** Resolves as the page's own links do, `<base>` included. Undefined when malformed. */
  resolve(href: string): string | undefined;
  isBaseSite(url: string): boolean;
}

/** What a sitemap says of one page. The addresses are as written. */
export interface SitemapEntry {
  url: string;
  lastmod?: string;
  alternates: [hreflang: string, url: string][];
}

/** The page of `think`. */
export interface Page extends CrawledPage {
  /** Of an XML sitemap, gzipped or not. Empty for anything else. */
  readonly sitemapEntries: readonly SitemapEntry[];
  /** Committed with the page: exactly once, across crashes. */
  emit(collection: string, record: object): void;
  follow(url: string, options?: RequestOptions): void;
  /**
   * Sends a form as a browser would. `form` is a form, a submit button or an ASP.NET postback link, or a selector whose
   * first match is one. Answers false where nothing is sent, as for no match or a disabled button.
   */
  submit(form: string | Element, fields?: FormFields, options?: FollowOptions): boolean;
  /**
   * Says what this page of a list shows. A later page of the run that says the same is a duplicate, and nothing is
   * followed from it, which ends paging by tokens that never repeat. Call it before `submit`.
   */
  identify(content: string): void;
  /** Neither follows nor stores the page's own links. */
  skipLinks(): void;
  /** Something that this page leads to cannot be had, such as a next page. It counts as one missing page. */
  reportGap(reason: string): void;
  /**
   * The body cannot be read. The page is a gap, and keeps the records of the last run. With `definite`, it is only named
   * in a warning, unless it had records before.
   */
  reportUnreadable(reason: string, options?: { definite?: boolean }): void;
  /** Shown at the end of each run that has the page. */
  warn(message: string): void;
  /** A check failed: the run exits 1. */
  fail(message: string): void;
}
