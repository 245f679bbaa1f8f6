import type { Cause, Crawl, Link, Resource } from '../../src/index.js';
import { isProbe } from './CatchAll.js';
import { TARGETS, type TargetRecord } from './pageRecords.js';

/** Where a URL leads. */
export interface Destination {
  /** Each URL on the way, the first and last included. */
  hops: string[];
  last: Resource;
  loops: boolean;
  /** The last fragment that a redirect on the way names. It replaces the link's own. */
  fragment?: string;
  /** Set when the last response is an HTML page that was read. */
  page?: TargetRecord;
}

const SITEMAP_TYPES = /(?<!xhtml\+|svg\+)xml$|gzip$|^text\/plain$/;
/** A URL that was left out for one of these causes may hold links that nobody has seen. */
const CUTS: (Cause | null)[] = ['limit', 'wall', 'wait', 'crash'];

function answered({ state, status }: Resource): boolean {
  return status !== null && status < 300 && state !== 'FETCH_ERROR';
}

/** Each row comes with its own copy of every text. The returned function gives one shared copy of each. */
function interner(): <Text extends string | null>(text: Text) => Text {
  const known = new Map<unknown, unknown>();
  return (text) => (known.has(text) ? known : known.set(text, text)).get(text) as typeof text;
}

/** This run's responses and pages, in memory for the join with every link. */
export class CrawledSite {
  readonly resources = new Map<string, Resource>();
  readonly #pages = new Map<string, TargetRecord>();
  readonly #anchors = new Map<TargetRecord, Set<string>>();
  readonly #scriptAnchors = new Map<TargetRecord, Set<string>>();
  #isPartial: boolean | undefined;

  static async load(crawl: Crawl, targets: string = TARGETS): Promise<CrawledSite> {
    const site = new CrawledSite();
    const shared = interner();
    for await (const resource of crawl.resources()) {
      // A link is judged by the URL's GET.
      const yields = resource.requestId !== undefined && site.resources.has(resource.url);
      if (resource.stale || yields) continue;
      const { url, state, mime, change, referrer } = resource;
      const texts = { url: shared(url), state: shared(state), mime: shared(mime), change: shared(change) };
      site.resources.set(texts.url, Object.assign(resource, texts, { referrer: shared(referrer) }));
    }
    for await (const page of crawl.records<TargetRecord>(targets, { duplicates: true }))
      if (site.isUp(page.url)) site.#pages.set(shared(page.url), Object.assign(page, { url: shared(page.url) }));
    return site;
  }

  /** The store keeps a page's records through a run that fails to fetch it, or does not reach it. */
  isUp(url: string): boolean {
    const resource = this.resources.get(url);
    return resource !== undefined && answered(resource);
  }

  *startingPoints(): Iterable<string> {
    for (const { url, depth, referrer, change, state } of this.resources.values()) {
      const isUnlisted = change === 'gone' && state === 'FETCH_IGNORED';
      if (depth === 0 && referrer === null && !isProbe(url) && !isUnlisted) yield url;
    }
  }

  sitemaps(): Set<string> {
    const read = [...this.resources.values()].filter(({ state }) => state === 'PARSED');
    return new Set(read.filter(({ mime }) => SITEMAP_TYPES.test(mime ?? '')).map(({ url }) => url));
  }

  async *sitemapEntries(crawl: Crawl): AsyncIterable<Link> {
    const sitemaps = this.sitemaps();
    if (sitemaps.size === 0) return;
    for await (const link of crawl.links()) if (sitemaps.has(link.from)) yield link;
  }

  /** Whether this run missed a part of the base site: past a limit or a block page, or failing for now. */
  get isPartial(): boolean {
    this.#isPartial ??= [...this.resources.values()].some(
      ({ baseSite, state, status, cause }) =>
        baseSite && (CUTS.includes(cause) || (state === 'FETCH_ERROR' && (status ?? 500) >= 429)),
    );
    return this.#isPartial;
  }

  /** Undefined for a URL that the crawl never took up. */
  destinationOf(url: string): Destination | undefined {
    const hops = [url];
    let fragment: string | undefined;
    for (let last = this.resources.get(url); last; ) {
      const next = last.redirectTo === null ? undefined : this.resources.get(last.redirectTo);
      if (!next || hops.includes(next.url))
        return { hops, last, fragment, loops: next !== undefined, page: this.#pages.get(last.url) };
      hops.push(next.url);
      fragment = last.redirectFragment ?? fragment;
      last = next;
    }
    return undefined;
  }

  scriptAnchorsOf(page: TargetRecord): ReadonlySet<string> {
    if (!this.#scriptAnchors.has(page)) this.#scriptAnchors.set(page, new Set(page.scriptAnchors?.split('\n')));
    return this.#scriptAnchors.get(page) as Set<string>;
  }

  anchorsOf(page: TargetRecord): ReadonlySet<string> {
    let anchors = this.#anchors.get(page);
    if (!anchors) {
      anchors = new Set(page.anchors.split('\n'));
      this.#anchors.set(page, anchors);
    }
    return anchors;
  }
}
