import type { PluginContext } from '../../src/index.js';
import { compareText } from '../checking/faults.js';
import { compare, type Outcome } from './compare.js';
import { Findings } from './Findings.js';
import { inTurns } from './inTurns.js';
import type { Config } from './settings.js';
import { checkDuplicates, checkNearDuplicates } from './site/duplicateChecks.js';
import { folderSitemapGap, linkGap, notesOn } from './site/gaps.js';
import { checkLinks } from './site/linkChecks.js';
import { addPageFaults, checkPage } from './site/pageChecks.js';
import { pageRows } from './site/pageRows.js';
import { Site } from './site/Site.js';
import { checkSitemapEntries, checkStructure, listedInSitemaps } from './site/structureChecks.js';

const SITEMAP_CHECKS = ['orphan', 'sitemap-missing', 'sitemap-unindexable'] as const;

/** Runs every check on what the crawl has stored, and emits the `pages` records. */
export async function auditSite(context: PluginContext<Config>): Promise<Outcome> {
  const { crawl, config, emit } = context;
  const site = await Site.load(crawl, config);
  const findings = new Findings(config);
  const pages = [...site.facts.values()].filter((facts) => site.isAudited(facts));
  pages.sort((a, b) => compareText(a.url, b.url));

  const listed = await listedInSitemaps(crawl, site);
  const content = pages.filter(({ url }) => site.isContent(url));
  const indexable = content.filter((page) => page.standIn !== 'shell' && site.isIndexable(page));
  const texts = await checkDuplicates(indexable, findings, crawl);
  // A thinker compares the texts while the links are joined.
  const [links] = await Promise.all([
    checkLinks(crawl, site, listed, findings, config),
    texts && checkNearDuplicates(texts, findings, context),
  ]);
  await addPageFaults(crawl, site, findings);
  await inTurns(pages, (page) => checkPage(page, site, findings, config));

  const structure = { site, links, listed, gap: linkGap(site, pages, links) };
  const passedOver = folderSitemapGap(crawl, site);
  if (passedOver) for (const check of SITEMAP_CHECKS) findings.skip(check, passedOver);
  checkSitemapEntries(listed, site, findings);
  checkStructure(content, structure, findings, config);
  if (structure.gap) findings.notes.push('Duplicates, inlinks and depths are those among the pages that were read.');
  findings.notes.push(...notesOn(site, pages, links));
  await inTurns(pageRows(structure), (row) => emit('pages', row));
  return compare(findings, { site, pages: pages.length, isWhole: structure.gap === undefined }, context);
}
