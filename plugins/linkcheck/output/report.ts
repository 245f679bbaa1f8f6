import type { PluginContext, ReportCheck } from '../../../src/index.js';
import { report } from '../../checking/output/report.js';
import { FINDINGS, type Finding, type Outcome } from '../findings.js';
import type { Config } from '../settings.js';

const job = 'link check';
const command = `jspider export ${FINDINGS}`;
const BROKEN = { severity: 'error', label: 'broken', command } as const;

const OWN: ReportCheck = {
  ...BROKEN,
  id: 'broken-links',
  title: 'Broken links',
  advice: 'Correct or remove each link, or bring its target back. If the target has moved, redirect it.',
};
const ANCHORS: ReportCheck = {
  ...BROKEN,
  id: 'missing-anchors',
  title: 'Missing anchors',
  advice: 'The page is there, but nothing on it has the name after the #. Correct the link, or add the id.',
};
const EXTERNAL: ReportCheck = {
  ...BROKEN,
  id: 'broken-external-links',
  title: 'Broken external links',
  advice: 'Link to the new address or to an archived copy, or remove the link.',
};
const UNVERIFIABLE: ReportCheck = {
  id: 'unverifiable-links',
  title: 'Unverifiable links',
  severity: 'warning',
  label: 'unverifiable',
  command,
  advice: 'These gave no clear answer, and may work for a visitor. Try each in a browser.',
};

function checkOf({ url, verdict, status }: Finding, ownOrigins: Set<string>): ReportCheck {
  if (verdict === 'unverifiable') return UNVERIFIABLE;
  if (url.includes('#') && status !== null && status >= 200 && status < 300) return ANCHORS;
  const origin = URL.parse(url)?.origin;
  return origin?.startsWith('http') && !ownOrigins.has(origin) ? EXTERNAL : OWN;
}

/** Gives the HTML report this run's findings, and the `unseen` ones that it keeps from the previous run. */
export function fillReport(outcome: Outcome, unseen: Finding[], context: PluginContext<Config>): void {
  const { findings, mended, compared, ownOrigins } = outcome;
  const checks = [OWN, ANCHORS, EXTERNAL, UNVERIFIABLE];
  report(context, 'report.jobs', { job, run: context.crawl.run, compared, checks });
  for (const finding of [...findings, ...unseen]) {
    const { url, reason: detail, referrers } = finding;
    const check = checkOf(finding, ownOrigins).id;
    report(context, 'report.findings', { job, check, url, detail, new: finding.new, referrers });
  }
  for (const { verdict, url } of mended)
    report(context, 'report.mended', { job, label: verdict === 'broken' ? OWN.title : UNVERIFIABLE.title, url });
}
