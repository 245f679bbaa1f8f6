import type { Crawl, PluginRecord } from '../../../api/records.js';
import type { CrawlState } from '../../../model/rows.js';
import type { RunResources } from '../RunResources.js';
import { AUDIT_TITLES } from './auditTitles.js';
import { asOutdated, type CheckKind, type Findings, noveltyOf, SEVERITIES } from './Findings.js';
import { allRecords, asList, asPlace, asText } from './stored.js';

const AUDIT = 'audit';

function kindOf({ check, severity: stored, advice, skipped }: PluginRecord): CheckKind {
  const id = asText(check);
  const severity = SEVERITIES.find((known) => known === stored) ?? 'notice';
  const command = `jspider export ${AUDIT} --where check=${id}`;
  const title = AUDIT_TITLES.get(id) ?? id;
  return {
    id,
    title,
    severity,
    label: severity,
    advice: asText(advice),
    command,
    skipped: asText(skipped) || undefined,
  };
}

async function addPageFacts(crawl: Crawl, resources: RunResources): Promise<void> {
  for await (const { url, status, title, description, h1, canonical, indexable, words } of crawl.records('pages')) {
    const index = resources.indexOf(asText(url));
    // The record of a redirect describes the page at its end.
    if (index === undefined || status !== 200 || typeof words !== 'number') continue;
    resources.rows[index][8] = asText(title);
    resources.facts[index] = [
      asText(description),
      asText(h1),
      resources.short(asText(canonical)),
      indexable === true,
      words,
    ];
  }
}

/** Adds the audit's findings, and what it read on each page. Resolves to whether this run has been audited. */
export async function addAudit(
  findings: Findings,
  crawl: Crawl,
  state: CrawlState,
  resources: RunResources,
): Promise<boolean> {
  const [account] = await allRecords(crawl, `${AUDIT}.run`);
  if (!account) return false;
  const isCurrent = account.run === state.run && state.phase !== 'crawling';
  const compared = isCurrent && account.compared === true;
  if (isCurrent) {
    findings.compared ||= compared;
    findings.notes.push(...asList(account.notes).map((note) => resources.shortenIn(asText(note))));
    for (const check of await allRecords(crawl, `${AUDIT}.checks`)) findings.declare(kindOf(check));
    for await (const mended of crawl.records(`${AUDIT}.mended`)) {
      findings.addMended(kindOf(mended).title, asText(mended.url), asText(mended.target));
    }
    await addPageFacts(crawl, resources);
  }
  for await (const record of crawl.records(AUDIT)) {
    const referrers = asList(record.referrers);
    const isLinkedTo = referrers.length > 0;
    findings.add(isCurrent ? kindOf(record) : asOutdated(kindOf(record)), {
      novelty: noveltyOf(compared, record.new),
      subject: isLinkedTo ? asText(record.url) : '',
      // The referrers have a column of their own.
      detail: isLinkedTo ? asText(record.detail).split('; linked from ', 1)[0] : asText(record.detail),
      target: isLinkedTo ? '' : asText(record.target),
      places: (isLinkedTo ? referrers : [record]).map(asPlace),
    });
  }
  return isCurrent;
}
