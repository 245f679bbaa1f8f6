import type { PluginContext } from '../../../src/index.js';
import { baselineLines } from '../../checking/baseline.js';
import { blockPageWords, counted, show } from '../../checking/output/wording.js';
import { jsonOf, writeAndPrint } from '../../checking/output/writeAndPrint.js';
import { earlierFindings, keepUnseen } from '../../checking/unseen.js';
import { FINDINGS, type Finding, MENDED, type Outcome, RUN } from '../findings.js';
import type { Config } from '../settings.js';
import { annotations } from './github.js';
import { junit } from './junit.js';
import { markdown } from './markdown.js';
import { fillReport } from './report.js';
import { text } from './text.js';

/** The previous run's findings that this run could not check.  */
async function unseenFindings(outcome: Outcome, { crawl }: PluginContext<Config>): Promise<Finding[]> {
  const seen = new Set([...outcome.findings, ...outcome.mended].map(({ url }) => url));
  const unseen: Finding[] = [];
  for await (const finding of earlierFindings<Finding>(crawl, FINDINGS)) {
    if (!seen.has(finding.url)) unseen.push({ ...finding, new: false });
  }
  return unseen;
}

function giveVerdict({ failing, blocked, shells }: Outcome, { config, fail }: PluginContext<Config>): void {
  if (failing.size > 0)
    fail(`The link check failed on ${counted(failing.size, config.fail.newOnly ? 'new URL' : 'URL')}.`);
  if (blocked.length > 0) fail(`The link check is incomplete. ${blockPageWords(blocked)}`);
  if (shells.length > 0)
    fail(`The link check is incomplete. Scripts build the links of ${show(shells[0])}: add --render.`);
}

/** Gives the verdict on the run, records how it compares, writes the files, and prints one format. */
export async function publish(outcome: Outcome, context: PluginContext<Config>): Promise<void> {
  const { crawl, emit } = context;
  const { findings, mended, compared } = outcome;
  giveVerdict(outcome, context);
  const unseen = await keepUnseen(await unseenFindings(outcome, context), FINDINGS, context);
  for (const finding of mended) emit(MENDED, finding);
  const fresh = findings.filter((finding) => finding.new).length;
  emit(RUN, {
    run: crawl.run,
    compared,
    new: fresh,
    known: findings.length - fresh + unseen.length,
    mended: mended.length,
  });
  fillReport(outcome, unseen, context);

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
