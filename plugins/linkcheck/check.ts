import type { Crawl, Resource } from '../../src/index.js';
import { CatchAll } from '../checking/CatchAll.js';
import { Collector } from '../checking/Collector.js';
import { CrawledSite } from '../checking/CrawledSite.js';
import { DuplicateLinks } from '../checking/DuplicateLinks.js';
import { Hosting } from '../checking/Hosting.js';
import { ignoredBy } from '../checking/ignore.js';
import { LinkJudge } from '../checking/LinkJudge.js';
import { LocalFiles } from '../checking/localFolder.js';
import type { Finding, Outcome } from './findings.js';
import { isNew, knownFindings, mendedFindings } from './history.js';
import { LINKS, type LinksRecord, unpackLinks } from './linkRecords.js';
import type { Config } from './settings.js';

function fails({ verdict, new: fresh }: Finding, internal: boolean, { fail }: Config): boolean {
  const level = internal ? fail.internal : fail.external;
  return (level === 'unverifiable' || level === verdict) && (fresh || !fail.newOnly);
}

/** The engine reads sitemaps itself, so their entries come from its links, without lines. */
async function judgeSitemaps(crawl: Crawl, site: CrawledSite, judge: LinkJudge, collector: Collector): Promise<void> {
  for await (const { from, to } of site.sitemapEntries(crawl)) collector.add(to, judge.judge(to), from, [[null, '']]);
}

/** A listed URL is checked as a link is, though no page need link to it. */
function judgeListed(site: CrawledSite, judge: LinkJudge, collector: Collector): void {
  for (const url of site.startingPoints()) {
    collector.links++;
    collector.add(url, judge.judge(url), url, []);
  }
}

/** Joins every stored link with what the crawl found at its end. */
export async function check(crawl: Crawl, config: Config): Promise<Outcome> {
  const site = await CrawledSite.load(crawl);
  const catchAll = CatchAll.of(site, crawl.baseUrl);
  const hosting = new Hosting(crawl.local);
  const judge = new LinkJudge(site, catchAll, hosting, config);
  const files = new LocalFiles(crawl.local, site.resources.values());
  const collector = new Collector(files);
  const duplicateLinks = new DuplicateLinks(collector, site.resources.values());
  let pages = 0;
  for await (const record of crawl.records<LinksRecord>(LINKS, { duplicates: true })) {
    const page = record.url;
    if (!site.isUp(page) || files.isAlias(page) || hosting.isProviderPath(page) || judge.isErrorPage(page)) continue;
    const { mime, duplicateOf } = site.resources.get(page) as Resource;
    // Each file of a folder has to be mended, whatever it is a copy of.
    const original = (files.fileOf(page) === undefined && duplicateOf) || page;
    if (original === page && mime !== 'text/css') pages++;
    const { doubtful, soundPlaces } = unpackLinks(record, (url, fragment) => judge.isPlainlySound(url, fragment));
    if (original === page) collector.links += soundPlaces;
    for (const { url, malformed, places } of doubtful) {
      duplicateLinks.add(original, url, judge.judge(url, malformed), page, places);
    }
  }
  duplicateLinks.settle();
  await judgeSitemaps(crawl, site, judge, collector);
  if (crawl.list) judgeListed(site, judge, collector);
  if (catchAll && !ignoredBy(config)(catchAll.url)) {
    collector.add(catchAll.url, { ...catchAll.fault, url: catchAll.url, internal: true }, crawl.baseUrl, []);
  }

  const known = await knownFindings(crawl, config.baseline);
  const failing = new Set<Finding>();
  const findings = collector.faultyLinks().map((link) => {
    const { url, verdict, status, reason, referrers, internal } = link;
    const finding = { url, verdict, status, reason, new: isNew(link, known), referrers };
    if (fails(finding, internal, config)) failing.add(finding);
    return finding;
  });
  const mended = await mendedFindings(known, crawl.baseUrl, (url) => judge.wouldHaveShown(url));
  const { links, skipped } = collector;
  const compared = config.baseline !== null || crawl.run > 1;
  const starts = crawl.local ? [crawl.baseUrl] : [...site.startingPoints()];
  const shells = starts.filter((url) => site.destinationOf(url)?.last.shell && !ignoredBy(config)(url));
  const ownOrigins = new Set<string>();
  for (const { url, baseSite } of site.resources.values()) if (baseSite) ownOrigins.add(url.split('/', 3).join('/'));
  const blocked = judge.blocked();
  return { pages, links, skipped, findings, failing, mended, blocked, shells, ownOrigins, compared };
}
