import type { Page, PageLink } from '../../src/index.js';
import { describePage } from './describePage.js';
import { splitFragment } from './findings.js';
import { type FoundLink, LINKS, packLinks, TARGETS } from './pageRecords.js';
import { hasRoute } from './routes.js';
import { type Config, ignoredBy, type UrlTest } from './settings.js';
import { shareImagesOf } from './shareImages.js';

export function followEach(
  page: Page,
  links: readonly Pick<FoundLink, 'url' | 'kind' | 'malformed'>[],
  checkOnly: boolean,
): void {
  const followed = { link: new Set<string>(), asset: new Set<string>() };
  for (const { url, kind, malformed } of links) {
    const document = hasRoute(url) ? url : splitFragment(url)[0];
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

/** Notes what a page offers and what it links to. Nothing is judged before the crawl has ended. */
export function readPage(page: Page, config: Config): void {
  if (page.mime !== 'text/css') page.emit(TARGETS, describePage(page));
  if (page.checkOnly || !page.isBaseSite(page.url)) return;
  const images = page.mime === 'text/css' ? [] : shareImagesOf(page);
  page.emit(LINKS, packLinks(page.url, [...images, ...page.links]));

  const isIgnored = ignoredBy(config);
  const wanted = followUnignored(page, isIgnored);
  // Links within the site too, since any of them may redirect to another site.
  if (config.external) followEach(page, wanted, true);
  const wantedImages = images.filter(({ url }) => !isIgnored(url));
  followEach(page, wantedImages, config.external);
}
