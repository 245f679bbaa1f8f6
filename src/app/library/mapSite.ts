import { unescape as percentDecode } from 'node:querystring';
import type { MapOptions, MappedLink, RunOptions } from '../../api/engine.js';
import type { Summary } from '../../api/events.js';
import { PageError } from '../../api/get.js';
import type { InlinePlugin } from '../../api/options.js';
import type { Crawl, Resource } from '../../api/records.js';
import { DOCUMENT_TYPES } from '../../documents/index.js';
import { urls } from '../../engine/gapMessage.js';
import { HTML_TYPES } from '../../model/types.js';

const DEFAULT_LIMIT = 5000;
const DEFAULT_TIMEOUT_MS = 10_000;
const MOST_URLS = 100_000;
/** Sitemaps, redirects and broken links are fetched too, and are no pages. */
const SPARE_URLS = 20;
const NO_PAGE = /\.(xml|gz|rss|atom|css|m?js|json|png|jpe?g|gif|svg|webp|avif|ico|mp[34]|webm|woff2?|zip|tar|exe)$/i;

function isPage({ state, cause, mime, method, redirectTo, duplicateOf, url }: Resource): boolean {
  if (method !== 'GET' || redirectTo !== null || duplicateOf !== null) return false;
  if (state === 'DISCOVERED' || cause === 'limit') return !NO_PAGE.test(new URL(url).pathname);
  return cause === null && [...HTML_TYPES, ...DOCUMENT_TYPES].includes(mime ?? '');
}

async function linksOf(crawl: Crawl, mostDepth: number): Promise<MappedLink[]> {
  const titles = new Map<string, MappedLink>();
  for await (const link of crawl.records<MappedLink>('titles')) titles.set(link.url, link);
  const links: MappedLink[] = [];
  for await (const resource of crawl.resources()) {
    if (isPage(resource) && resource.depth <= mostDepth) links.push(titles.get(resource.url) ?? { url: resource.url });
  }
  return links;
}

async function firstWaiting(crawl: Crawl): Promise<string | undefined> {
  for await (const { state, url } of crawl.resources()) if (state === 'DISCOVERED') return url;
  return undefined;
}

function bestFirst(links: MappedLink[], search: string): MappedLink[] {
  const words = search.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const scoreOf = ({ url, title = '', description = '' }: MappedLink): number =>
    [description, title, percentDecode(url.slice(new URL(url).origin.length))].reduce(
      (sum, text, place) => sum + (place + 1) * words.filter((word) => text.toLowerCase().includes(word)).length,
      0,
    );
  const scored = links.map((link) => ({ link, score: scoreOf(link) })).filter(({ score }) => score > 0);
  return scored.sort((a, b) => b.score - a.score).map(({ link }) => link);
}

/** Crawls for a limited time. A link that there was no time to fetch counts as a page. */
export async function mapSite(
  { limit = DEFAULT_LIMIT, timeout = DEFAULT_TIMEOUT_MS, search, onGap, ...options }: MapOptions,
  run: (options: RunOptions) => Promise<Summary>,
): Promise<MappedLink[]> {
  let links: MappedLink[] = [];
  let failedStart: PageError | undefined;
  let waiting: string | undefined;
  const reader: InlinePlugin = {
    name: 'mapSite',
    listen(events, { crawl }): void {
      events.on('SpideringSummary', async ({ summary }) => {
        const start = summary.outcome === 'failed' ? await crawl.resource(summary.baseUrl) : undefined;
        if (start?.cause) failedStart = new PageError(start.url, start.reason as string, start.cause);
      });
    },
    async finish({ crawl }): Promise<void> {
      links = await linksOf(crawl, options.depth ?? Number.POSITIVE_INFINITY);
      waiting = await firstWaiting(crawl);
    },
  };
  const summary = await run({
    maxPages: search ? MOST_URLS : limit + SPARE_URLS,
    within: {},
    render: false,
    ...options,
    plugins: ['titles', reader],
    overrides: { 'jspider.limit.time': timeout, ...options.overrides },
  });
  options.signal?.throwIfAborted();
  if (failedStart) throw failedStart;
  if (summary.outcome === 'failed') throw new Error(summary.errors.join('\n'));
  const missing = (summary.account?.missing ?? []).map(({ count, example, reason }) =>
    count === 1 ? `${example}: ${reason}.` : `${count} URLs such as ${example}: ${reason}.`,
  );
  if (options.within?.sitemapOnly && links.length <= 1) {
    if (missing.length > 0)
      throw new PageError(summary.baseUrl, `its sitemap gave no page. ${missing.join(' ')}`, 'status');
    onGap?.('No sitemap names any other page.');
  }
  for (const reason of missing) onGap?.(reason);
  if (summary.outcome === 'limited' && waiting !== undefined) {
    const unread = urls({ count: summary.unvisited, example: waiting });
    onGap?.(`Not read within ${timeout} ms: ${unread}. A link that was not read may be no page.`);
  }
  return (search ? bestFirst(links, search) : links).slice(0, limit);
}
