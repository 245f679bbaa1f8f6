import type { Page, PageLink } from '../../src/index.js';
import type { UrlTest } from './ignore.js';
import type { FoundLink } from './pageRecords.js';
import { isRoute } from './routes.js';

export function followEach(page: Page, links: readonly FoundLink[], checkOnly: boolean): void {
  const followed = { link: new Set<string>(), asset: new Set<string>() };
  for (const link of links) {
    const { fragment, kind, malformed } = link;
    const document = isRoute(fragment) ? link.url : link.document;
    if (malformed || followed[kind].has(document)) continue;
    followed[kind].add(document);
    page.follow(document, { kind, checkOnly });
  }
}

/** Keeps the crawl off the page's ignored links, and returns the others. */
export function followUnignored(page: Page, isIgnored: UrlTest): PageLink[] {
  const wanted = page.links.filter(({ url }) => !isIgnored(url));
  if (wanted.length < page.links.length) {
    page.skipLinks();
    followEach(page, wanted, false);
  }
  return wanted;
}
