import type { Page } from '../../src/index.js';
import { describePage } from '../checking/describePage.js';
import { followEach, followUnignored } from '../checking/follow.js';
import { leadsWithin } from '../checking/fragments.js';
import { ignoredBy } from '../checking/ignore.js';
import { TARGETS } from '../checking/pageRecords.js';
import { shareImagesOf } from '../checking/shareImages.js';
import { LINKS, type LinksRecord, packLinks } from './linkRecords.js';
import type { Config } from './settings.js';

/** Notes what a page offers and what it links to. Nothing is judged before the crawl has ended. */
export function readPage(page: Page, config: Config): void {
  if (page.mime !== 'text/css') page.emit(TARGETS, describePage(page));
  if (page.checkOnly || !page.isBaseSite(page.url)) return;
  const images = page.mime === 'text/css' ? [] : shareImagesOf(page);
  const anchors = new Set(config.ignore.length === 0 ? page.anchors : []);
  const open = page.links.filter((link) => !leadsWithin(link, page, anchors));
  const { url, links } = packLinks(page.url, images.concat(open));
  page.emit(LINKS, { url, links, within: page.links.length - open.length } satisfies LinksRecord);

  const isIgnored = ignoredBy(config);
  const wanted = followUnignored(page, isIgnored);
  // Links within the site too, since any of them may redirect to another site.
  if (config.external) followEach(page, wanted, true);
  const wantedImages = images.filter(({ url }) => !isIgnored(url));
  followEach(page, wantedImages, config.external);
}
