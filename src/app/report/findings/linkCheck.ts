import type { Crawl, PluginRecord } from '../../../api/records.js';
import type { CrawlState } from '../../../model/rows.js';
import { asOutdated, type CheckKind, type Findings, noveltyOf } from './Findings.js';
import { allRecords, asList, asPlace, asText } from './stored.js';

const FINDINGS = 'findings';
const command = `jspider export ${FINDINGS}`;
const BROKEN = { severity: 'error', label: 'broken', command } as const;

const OWN: CheckKind = {
  ...BROKEN,
  id: 'broken-links',
  title: 'Broken links',
  advice: 'Correct or remove each link, or bring its target back. If the target has moved, redirect it.',
};
const ANCHORS: CheckKind = {
  ...BROKEN,
  id: 'missing-anchors',
  title: 'Missing anchors',
  advice: 'The page is there, but nothing on it has the name after the #. Correct the link, or add the id.',
};
const EXTERNAL: CheckKind = {
  ...BROKEN,
  id: 'broken-external-links',
  title: 'Broken external links',
  advice: 'Link to the new address or to an archived copy, or remove the link.',
};
const UNVERIFIABLE: CheckKind = {
  id: 'unverifiable-links',
  title: 'Unverifiable links',
  severity: 'warning',
  label: 'unverifiable',
  command,
  advice: 'These gave no clear answer, and may work for a visitor. Try each in a browser.',
};

function kindOf({ url, verdict, status }: PluginRecord, ownOrigins: Set<string>): CheckKind {
  if (verdict === 'unverifiable') return UNVERIFIABLE;
  const label = asText(verdict) || 'finding';
  if (label !== 'broken')
    return { id: `verdict-${label}`, title: label, severity: 'warning', label, advice: '', command };
  if (asText(url).includes('#') && Number(status) >= 200 && Number(status) < 300) return ANCHORS;
  const origin = URL.parse(asText(url))?.origin;
  return origin?.startsWith('http') && !ownOrigins.has(origin) ? EXTERNAL : OWN;
}

/** Release 1.0.0 kept no account of a check, so it is worked out from the findings. Undefined without any. */
async function accountFromFindings(
  crawl: Crawl,
  { phase, run, previousRun }: CrawlState,
): Promise<Account | undefined> {
  const seen = new Set<unknown>();
  let hasKnown = false;
  for await (const finding of crawl.records(FINDINGS)) {
    seen.add(finding.url);
    hasKnown ||= !finding.new;
  }
  const mended: PluginRecord[] = [];
  if (phase === 'finished' && previousRun > 0) {
    for await (const { url, verdict } of crawl.previous.records(FINDINGS))
      if (!seen.has(url)) mended.push({ url, verdict });
  }
  if (seen.size + mended.length === 0) return undefined;
  return { isCurrent: phase === 'finished' || phase === 'paused', compared: run > 1 || hasKnown, mended };
}

interface Account {
  isCurrent: boolean;
  compared: boolean;
  mended: PluginRecord[];
}

async function accountOf(crawl: Crawl, state: CrawlState): Promise<Account | undefined> {
  const [stored] = await allRecords(crawl, `${FINDINGS}.run`);
  if (!stored) return accountFromFindings(crawl, state);
  const isCurrent = stored.run === state.run && state.phase !== 'crawling';
  return { isCurrent, compared: stored.compared === true, mended: await allRecords(crawl, `${FINDINGS}.mended`) };
}

/** Adds the link check's findings. Resolves to whether this run has checked its links. */
export async function addLinkCheck(
  findings: Findings,
  crawl: Crawl,
  state: CrawlState,
  ownOrigins: Set<string>,
): Promise<boolean> {
  const account = await accountOf(crawl, state);
  if (!account) return false;
  const { isCurrent, compared, mended } = account;
  if (isCurrent) {
    findings.compared ||= compared;
    for (const kind of [OWN, ANCHORS, EXTERNAL, UNVERIFIABLE]) findings.declare(kind);
    for (const { verdict, url } of mended) findings.addMended(asText(verdict), asText(url));
  }
  for await (const record of crawl.records(FINDINGS)) {
    const kind = kindOf(record, ownOrigins);
    findings.add(isCurrent ? kind : asOutdated(kind), {
      novelty: noveltyOf(isCurrent && compared, record.new),
      subject: asText(record.url),
      detail: asText(record.reason),
      places: asList(record.referrers).map(asPlace),
    });
  }
  return isCurrent;
}
