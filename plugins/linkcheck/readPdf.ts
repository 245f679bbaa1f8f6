import { type Page, pdfLinks } from '../../src/index.js';
import { followEach } from '../checking/follow.js';
import { ignoredBy } from '../checking/ignore.js';
import { foundLink } from '../checking/pageRecords.js';
import { LINKS, packLinks } from './linkRecords.js';
import type { Config } from './settings.js';

/** Notes what a PDF links to. The number of a link's page stands for its line. */
export async function readPdf(page: Page, config: Config): Promise<void> {
  if (!page.isBaseSite(page.url)) return;
  const found = await pdfLinks(page, { timeout: Number.POSITIVE_INFINITY });
  if (found.problem) return page.reportUnreadable(found.reason, { definite: found.problem === 'encrypted' });
  const links = found.links
    .filter(({ url }) => /^https?:/i.test(url))
    .map(({ url, text, page: line }) => foundLink(url, 'link', line, text));
  page.emit(LINKS, packLinks(page.url, links));
  const isIgnored = ignoredBy(config);
  const wanted = links.filter(({ url }) => !isIgnored(url));
  followEach(page, wanted, false);
  if (config.external) followEach(page, wanted, true);
}
