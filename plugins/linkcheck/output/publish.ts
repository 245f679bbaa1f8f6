import type { PluginContext } from '../../../src/index.js';
import { baselineLines } from '../../checking/baseline.js';
import { counted, show, wallsOf } from '../../checking/output/wording.js';
import { jsonOf, writeAndPrint } from '../../checking/output/writeAndPrint.js';
import { FINDINGS, type Finding, MENDED, type Outcome, RUN } from '../findings.js';
import type { Config } from '../settings.js';
import { annotations } from './github.js';
import { junit } from './junit.js';
import { markdown } from './markdown.js';
import { text } from './text.js';

/** What the last run found may only be out of sight, and must not come back as new. Answers how many that is. */
async function keepUnseenFindings(outcome: Outcome, { crawl, emit }: PluginContext<Config>): Promise<number> {
  const seen = new Set([...outcome.findings, ...outcome.mended].map(({ url }) => url));
  let count = 0;
  for await (const finding of crawl.previous.records<Finding>(FINDINGS)) {
    if (seen.has(finding.url)) continue;
    emit(FINDINGS, { ...finding, new: false });
    count++;
  }
  return count;
}

function giveVerdict(
  { failing, walled, shells, outdated }: Outcome,
  { config, fail, log }: PluginContext<Config>,
): void {
  if (failing.size > 0)
    fail(`The link check failed on ${counted(failing.size, config.fail.newOnly ? 'new URL' : 'URL')}.`);
  if (walled.length > 0) fail(`The link check is incomplete. ${wallsOf(walled)}`);
  if (shells.length > 0)
    fail(`The link check is incomplete. Scripts build the links of ${show(shells[0])}: add --render.`);
  if (outdated > 0) {
    log.warn(
      `Share images were not checked on ${counted(outdated, 'unchanged page')} that release 1.0.0 read. Run once with --fresh.`,
    );
  }
}

/** Gives the verdict on the run, records how it compares, writes the files, and prints one format. */
export async function publish(outcome: Outcome, context: PluginContext<Config>): Promise<void> {
  const { crawl, emit } = context;
  const { findings, mended, compared } = outcome;
  giveVerdict(outcome, context);
  const unseen = (await context.hasErrors()) ? await keepUnseenFindings(outcome, context) : 0;
  for (const finding of mended) emit(MENDED, finding);
  const fresh = findings.filter((finding) => finding.new).length;
  emit(RUN, { run: crawl.run, compared, new: fresh, known: findings.length - fresh + unseen, mended: mended.length });

  const formats = {
    text: () => text(outcome),
    github: () => annotations(outcome),
    json: jsonOf(() => findings),
    junit: () => junit(outcome),
    markdown: () => markdown(outcome),
  };
  const entries = findings.map(({ verdict, url }) => ({ kind: verdict, url }));
  const files = {
    'findings.json': formats.json,
    'findings.xml': formats.junit,
    'findings.md': formats.markdown,
    'baseline.txt': () => baselineLines(entries, crawl.baseUrl, 'linkcheck'),
  };
  await writeAndPrint({ name: 'the link check', formats, files }, context);
}
