// The checks of sitemaps, and those that need the whole site.

import type { Crawl } from '../../../src/index.js';
import { compareText } from '../../checking/faults.js';
import { withoutEscapes } from '../../checking/spelling.js';
import type { Findings } from '../Findings.js';
import { type Facts, UNLISTED, type Unlisted } from '../pageRecords.js';
import type { Config } from '../settings.js';
import { sitemapGap } from './gaps.js';
import type { Links } from './linkChecks.js';
import type { Site } from './Site.js';

/** Each URL that a sitemap lists, with that sitemap. */
export type Listed = ReadonlyMap<string, string>;

export async function listedInSitemaps(crawl: Crawl, site: Site): Promise<Listed> {
  const listed = new Map<string, string>();
  const unlisted = new Map<string, Set<string>>();
  for await (const { sitemap, urls } of crawl.records<Unlisted>(UNLISTED, { duplicates: true })) {
    unlisted.set(sitemap, new Set(urls));
  }
  for await (const { from, to } of site.crawled.sitemapEntries(crawl)) {
    if (unlisted.get(from)?.has(to)) continue;
    if (compareText(from, listed.get(to) ?? from) <= 0) listed.set(to, from);
  }
  return listed;
}

function flawOfEntry(url: string, site: Site): string | undefined {
  if (site.resources.get(url)?.cause === 'robots') return 'is forbidden by robots.txt';
  const facts = site.facts.get(url);
  return site.flawOf(url) ?? (facts && site.canonicalElsewhere(facts) && 'has another address as its canonical');
}

export function checkSitemapEntries(listed: Listed, site: Site, findings: Findings): void {
  for (const [url, sitemap] of listed) {
    const flaw = flawOfEntry(url, site);
    if (flaw) findings.add('sitemap-unindexable', url, `is listed in ${sitemap}, but ${flaw}`);
  }
}

function checkOrphans(listed: Listed, site: Site, { graph, embedded }: Links, findings: Findings): void {
  const sitemaps = site.crawled.sitemaps();
  for (const [url, sitemap] of listed) {
    if (!site.isOwn(url) || !site.crawled.isUp(url) || sitemaps.has(url)) continue;
    const page = site.originalOf(url);
    // A page names itself, as by its short link, and so do its own views. Only a file counts as reached by being loaded.
    if (graph.clicksTo(page) !== null || (embedded.has(page) && !site.facts.has(page))) continue;
    const lack = graph.inlinksOf(page) > 0 ? 'no links lead to it from the start' : 'no page links to it';
    findings.add('orphan', url, `is listed in ${sitemap}, but ${lack}`);
  }
}

const originOf = (url: string): string => url.split('/', 3).join('/');

export interface Structure {
  site: Site;
  links: Links;
  listed: Listed;
  /** Why links may exist that the audit does not know. */
  gap: string | undefined;
}

export function checkStructure(pages: Facts[], structure: Structure, findings: Findings, { depth }: Config): void {
  const { site, links, listed, gap } = structure;
  if (gap) {
    for (const check of ['orphan', 'depth'] as const) findings.skip(check, gap);
  } else {
    checkOrphans(listed, site, links, findings);
    for (const { url } of pages) {
      const clicks = links.graph.clicksTo(url) ?? 0;
      if (clicks > depth.max) findings.add('depth', url, `is ${clicks} clicks from the start, over ${depth.max}`);
    }
  }
  const unread = sitemapGap(site, links);
  if (unread) findings.skip('sitemap-missing', unread);
  if (unread && listed.size === 0) findings.skip('orphan', unread);
  if (unread) return;
  // In a list, one site may have a sitemap and the next none.
  const mapped = new Set(Array.from(listed.keys(), originOf));
  const listedPages = new Set(Array.from(listed.keys(), (url) => withoutEscapes(site.pageAt(url))));
  for (const page of pages) {
    const { url } = page;
    if (site.isIndexable(page) && !listedPages.has(withoutEscapes(url)) && mapped.has(originOf(url)))
      findings.add('sitemap-missing', url, 'is indexable, but no sitemap lists it');
  }
}
