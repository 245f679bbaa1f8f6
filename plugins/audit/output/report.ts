import type { PluginContext, ReportCheck, ReportFinding } from '../../../src/index.js';
import { report } from '../../checking/output/report.js';
import { adviceOf, type Check, severityOf, titleOf } from '../checks.js';
import { AUDIT, type AuditRecord, type Outcome } from '../compare.js';
import { inTurns } from '../inTurns.js';
import type { Config } from '../settings.js';

const job = 'audit';

function checkOf(id: Check, skipped: string | null): ReportCheck {
  const severity = severityOf(id);
  const command = `jspider export ${AUDIT} --where check=${id}`;
  const check = { id, title: titleOf(id), severity, label: severity, advice: adviceOf(id), command };
  return skipped === null ? check : { ...check, skipped };
}

function findingOf(record: Omit<AuditRecord, 'severity' | 'advice'>): ReportFinding {
  const { check, url, detail, target, line, file, referrers } = record;
  const place = referrers.length > 0 ? { referrers } : { target, line, file };
  return { job, check, url, detail, new: record.new, ...place };
}

function* findingsOf({ results, fileOf }: Outcome, unseen: AuditRecord[]): Iterable<ReportFinding> {
  for (const { check, groups } of results) {
    for (const { detail, findings } of groups) {
      for (const { url, new: isNew, target, line, referrers = [] as [], reason = detail } of findings) {
        yield findingOf({ check, url, detail: reason, new: isNew, target, line, file: fileOf(url) ?? null, referrers });
      }
    }
  }
  yield* unseen.map(findingOf);
}

/** Gives the HTML report this run's findings, and the `unseen` ones that it keeps from the previous run. */
export async function fillReport(
  outcome: Outcome,
  unseen: AuditRecord[],
  context: PluginContext<Config>,
): Promise<void> {
  const { results, mended, compared, notes } = outcome;
  const skipped = new Map(results.map((result) => [result.check, result.skipped]));
  const named = new Set([...results, ...unseen].map(({ check }) => check));
  const checks = Array.from(named, (check) => checkOf(check, skipped.get(check) ?? null));
  const { run } = context.crawl;
  report(context, 'report.jobs', { job, run, compared, checks, listsPassed: true, notes, pageFacts: 'pages' });
  await inTurns(findingsOf(outcome, unseen), (finding) => report(context, 'report.findings', finding));
  await inTurns(mended, ({ check, url, target }) =>
    report(context, 'report.mended', { job, label: titleOf(check), url, target }),
  );
}
