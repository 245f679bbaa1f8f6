import type { PluginContext } from '../../../src/index.js';
import { baselineLines, type Entry } from '../../checking/baseline.js';
import { blockPageWords, counted, show } from '../../checking/output/wording.js';
import { jsonOf, writeAndPrint } from '../../checking/output/writeAndPrint.js';
import { earlierFindings, keepUnseen } from '../../checking/unseen.js';
import { adviceOf, severityOf } from '../checks.js';
import { AUDIT, type AuditRecord, type Outcome } from '../compare.js';
import { inTurns } from '../inTurns.js';
import type { Config } from '../settings.js';
import { annotations, junit } from './ci.js';
import { markdown, text } from './lists.js';
import { fillReport } from './report.js';
import { caveatsOf } from './wording.js';

function* recordsOf({ results, fileOf }: Outcome): Iterable<AuditRecord> {
  for (const { check, groups } of results) {
    const [severity, advice] = [severityOf(check), adviceOf(check)];
    for (const { detail, findings } of groups) {
      for (const { url, new: isNew, target, line, referrers } of findings) {
        const file = fileOf(url) ?? null;
        yield { check, severity, url, detail, advice, new: isNew, target, line, file, referrers: referrers ?? [] };
      }
    }
  }
}

function* entriesOf(outcome: Outcome): Iterable<Entry> {
  for (const { check, url, target } of recordsOf(outcome)) yield { kind: check, url, target };
}

/** The previous run's findings that this run could not check.  */
async function unseenFindings({ isOutOfSight }: Outcome, { crawl }: PluginContext<Config>): Promise<AuditRecord[]> {
  const unseen: AuditRecord[] = [];
  for await (const record of earlierFindings<AuditRecord>(crawl, AUDIT)) {
    if (isOutOfSight({ kind: record.check, url: record.url, target: record.target }))
      unseen.push({ ...record, new: false });
  }
  return unseen;
}

async function emitRecords(outcome: Outcome, context: PluginContext<Config>): Promise<void> {
  const { crawl, emit } = context;
  const { results, mended, compared, pages, notes } = outcome;
  await inTurns(recordsOf(outcome), (record) => emit(AUDIT, record));
  await inTurns(mended, (record) => emit('audit.mended', record));
  const unseen = await keepUnseen(await unseenFindings(outcome, context), AUDIT, context);
  const totals = { new: 0, known: unseen.length };
  for (const { check, count, new: fresh, skipped } of results) {
    const gone = mended.filter((finding) => finding.check === check).length;
    emit('audit.checks', {
      check,
      severity: severityOf(check),
      advice: adviceOf(check),
      count,
      new: fresh,
      mended: gone,
      skipped,
    });
    totals.new += fresh;
    totals.known += count - fresh;
  }
  emit('audit.run', { run: crawl.run, compared, ...totals, mended: mended.length, pages, notes });
  await fillReport(outcome, unseen, context);
}

function giveVerdict(outcome: Outcome, { config, fail, log }: PluginContext<Config>): void {
  let failing = 0;
  for (const { check, groups } of outcome.results) {
    for (const { findings } of groups) for (const finding of findings) if (outcome.fails(check, finding)) failing++;
  }
  if (failing > 0) fail(`The audit failed on ${counted(failing, config.fail.newOnly ? 'new finding' : 'finding')}.`);
  if (outcome.blocked.length > 0) fail(`The audit is incomplete. ${blockPageWords(outcome.blocked)}`);
  for (const caveat of caveatsOf(outcome)) log.warn(show(caveat));
}

/** Emits the findings, writes the files, prints one format, and gives the verdict on the run. */
export async function publish(outcome: Outcome, context: PluginContext<Config>): Promise<void> {
  await emitRecords(outcome, context);
  const formats = {
    text: () => text(outcome),
    github: () => annotations(outcome),
    json: jsonOf(() => recordsOf(outcome)),
    junit: () => junit(outcome),
    markdown: () => markdown(outcome),
  };
  const files = {
    'audit.json': formats.json,
    'audit.xml': formats.junit,
    'audit.md': formats.markdown,
    'audit-baseline.txt': () => baselineLines(entriesOf(outcome), context.crawl.baseUrl, 'audit'),
  };
  await writeAndPrint({ name: 'the audit', formats, files }, context);
  giveVerdict(outcome, context);
}
