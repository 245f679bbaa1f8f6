// The checks that judge one page at a time.

import type { Crawl, Resource } from '../../../src/index.js';
import type { Check } from '../checks.js';
import { severityOf } from '../checks.js';
import type { Findings } from '../Findings.js';
import { FAULTS, type Facts, type FaultsRecord } from '../pageRecords.js';
import type { Config, Range } from '../settings.js';
import { checkAlternates, checkCanonical } from './indexingChecks.js';
import type { Site } from './Site.js';

const OF_INDEXABLE_PAGES: Check[] = ['h1-multiple', 'hreflang-invalid'];

/** Adds the faults that showed as each page and style sheet was read. */
export async function addPageFaults(crawl: Crawl, site: Site, findings: Findings): Promise<void> {
  for await (const { url, faults } of crawl.records<FaultsRecord>(FAULTS, { duplicates: true })) {
    const facts = site.facts.get(url);
    if (!(facts ? site.isAudited(facts) : site.crawled.isUp(url))) continue;
    for (const [check, detail, target, line] of faults) {
      if (facts && OF_INDEXABLE_PAGES.includes(check) && !site.isIndexable(facts)) continue;
      if (!site.isContent(url) && severityOf(check) !== 'error' && check !== 'script-error') continue;
      findings.add(check, facts?.url ?? url, detail, { target, line });
    }
  }
}

function lengthFault(name: string, text: string, { min, max }: Range): string | undefined {
  const { length } = [...text];
  if (length >= min && length <= max) return undefined;
  return `the ${name} has ${length < min ? `fewer than ${min}` : `more than ${max}`} characters`;
}

function* contentFaults({ title, description, h1, words }: Facts, config: Config): Iterable<[Check, string?]> {
  if (title === undefined) yield ['title-missing', 'there is no <title>, or it is empty'];
  else yield ['title-length', lengthFault('title', title, config.title)];
  if (description === undefined) yield ['description-missing', 'there is no description, or it is empty'];
  else yield ['description-length', lengthFault('description', description, config.description)];
  if (h1 === undefined) yield ['h1-missing', 'there is no <h1>, or it is empty'];
  if (words < config.words.min) yield ['content-thin', `the main content has fewer than ${config.words.min} words`];
}

export function checkPage(facts: Facts, site: Site, findings: Findings, config: Config): void {
  const { url, standIn } = facts;
  const { timeMs } = site.resources.get(url) as Resource;
  if (timeMs !== null && timeMs > config.time.max)
    findings.add('slow', url, `took ${Math.round(timeMs).toLocaleString('en')} ms, over ${config.time.max}`);
  checkCanonical(facts, site, findings);
  if (standIn === 'shell') findings.add('needs-javascript', url, 'there is no content until a script runs');
  if (standIn === 'shell' || !site.isIndexable(facts)) return;
  checkAlternates(facts, site, findings);
  for (const [check, detail] of contentFaults(facts, config)) {
    if (detail && (site.isContent(url) || severityOf(check) === 'error')) findings.add(check, url, detail);
  }
}
