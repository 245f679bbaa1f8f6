import type { Crawl, Resource } from '../../../src/index.js';
import type { PageText, PageTexts, Side } from '../pages/PageTexts.js';
import { textsOf } from '../pages/pageChanges.js';

const MOST_HOPS = 20;
const TITLE_BREAK = / [|–—·•»-] /;

export interface Page {
  url: string;
  /** False for a view, a listing or a copy. */
  isContent: boolean;
}

type Answer = Pick<Resource, 'status' | 'redirectTo' | 'duplicateOf'>;

export const isGood = ({ status }: Answer): boolean => status !== null && (status === 304 || status < 300);

export const topOf = (url: string): string => new URL('/', url).href;

/** One of the two crawls: its pages, and what each of its URLs answered. */
export class Site {
  /** In the order of their URLs. */
  readonly pages = new Map<string, Page>();
  readonly answers = new Map<string, Answer>();
  /** What its paths start from. */
  root = '';
  /** What they may start from: the host, and the folder in which the crawl began if it never saw the host's top. */
  roots: string[] = [];
  readonly #texts: PageTexts;
  readonly #side: Side;
  /** What most titles begin or end with. */
  #name: string | undefined;

  constructor(texts: PageTexts, side: Side) {
    this.#texts = texts;
    this.#side = side;
  }

  /** Without content, every HTML page counts, and has no text. */
  async read(crawl: Crawl, withContent: boolean): Promise<void> {
    const [urls, leftOut] = [new Set<string>(), new Set<string>()];
    for await (const resource of crawl.resources()) {
      const { url, status, redirectTo, duplicateOf } = resource;
      if (resource.requestId !== undefined || resource.change === 'gone') continue;
      this.answers.set(url, { status, redirectTo, duplicateOf });
      if (resource.leftOut !== undefined) leftOut.add(url);
      const isPage = resource.baseSite && isGood(resource) && !duplicateOf && /html/.test(resource.mime ?? '');
      if (isPage && !withContent) urls.add(url);
    }
    this.root = topOf(crawl.baseUrl);
    const sawTop = (this.answers.get(this.root)?.status ?? 400) < 400;
    this.roots = sawTop ? [this.root] : [...new Set([this.root, new URL('.', crawl.baseUrl).href])];
    const names = new Map<string, number>();
    for await (const [url, text] of withContent ? textsOf(crawl, { leftOut: true }) : []) {
      urls.add(url);
      this.#texts.add(this.#side, url, text);
      const parts = text.title.split(TITLE_BREAK);
      for (const part of parts.length > 1 ? [parts[0], parts[parts.length - 1]] : []) {
        names.set(part, (names.get(part) ?? 0) + 1);
      }
    }
    this.#name = [...names].find(([, count]) => count > Math.max(1, urls.size / 2))?.[0];
    for (const url of [...urls].sort()) this.pages.set(url, { url, isContent: !leftOut.has(url) });
  }

  /** Gives both sites the roots under which most of their pages have the same path. */
  alignWith(other: Site): void {
    const options = this.roots.flatMap((own) => other.roots.map((theirs) => ({ own, theirs })));
    const counts = options.map(
      ({ own, theirs }) =>
        [...this.pages.keys()].filter((url) => url.startsWith(own) && other.pageAt(theirs + url.slice(own.length)))
          .length,
    );
    ({ own: this.root, theirs: other.root } = options[counts.indexOf(Math.max(...counts))]);
  }

  /** The title is without the site's name, which a staging copy often changes. */
  textOf({ url }: Page): PageText {
    const { title = '', text = '' } = this.#texts.get(this.#side, url) ?? {};
    const parts = title.split(TITLE_BREAK);
    return { title: parts.filter((part) => part !== this.#name).join(' - '), text };
  }

  /** Where the URL's redirects end. */
  destinationOf(start: string): string {
    let url = start;
    for (let hops = 0; hops < MOST_HOPS; hops++) url = this.answers.get(url)?.redirectTo ?? url;
    return url;
  }

  /** The page at that URL, or the one of which it is a duplicate. */
  pageAt(url: string): Page | undefined {
    return this.pages.get(url) ?? this.pages.get(this.answers.get(url)?.duplicateOf ?? '');
  }

  /** The URL with the same path on this site. */
  counterpartOf(url: string, other: Site): string {
    if (url.startsWith(other.root)) return this.root + url.slice(other.root.length);
    const top = topOf(other.root);
    return url.startsWith(top) ? topOf(this.root) + url.slice(top.length) : url;
  }
}
