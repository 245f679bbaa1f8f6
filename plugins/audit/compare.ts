import type { PluginContext, Resource } from '../../src/index.js';
import { absoluteUrl, type Entry, readEntries } from '../checking/baseline.js';
import { ignoredBy } from '../checking/ignore.js';
import { KnownFindings } from '../checking/KnownFindings.js';
import type { Referrers } from '../checking/Referrers.js';
import { earlierFindings } from '../checking/unseen.js';
import { BASELINE_KINDS, type Check, SEVERITIES, type Severity, severityOf } from './checks.js';
import type { Finding, Findings, Group } from './Findings.js';
import { inTurns } from './inTurns.js';
import type { Config } from './settings.js';
import type { Site } from './site/Site.js';

export const AUDIT = 'audit';

/** The `audit` record. */
export interface AuditRecord {
  check: Check;
  severity: Severity;
  url: string;
  detail: string;
  advice: string;
  new: boolean;
  target: string | null;
  line: number | null;
  file: string | null;
  referrers: Referrers | [];
}

/** The `audit.mended` record. */
export interface Mended {
  check: Check;
  severity: Severity;
  url: string;
  target: string | null;
}

export interface CheckResult {
  check: Check;
  groups: Group[];
  count: number;
  new: number;
  /** Why the check was not run. */
  skipped: string | null;
}

/** What one audit came to. */
export interface Outcome {
  pages: number;
  /** Each check that is on, in the order in which to mend them. */
  results: CheckResult[];
  mended: Mended[];
  notes: string[];
  blocked: Resource[];
  /** Whether there was a baseline or an earlier run to tell new from known. */
  compared: boolean;
  fails(check: Check, finding: Finding): boolean;
  /** Whether a finding of the previous run is neither met again nor seen to be mended. */
  isOutOfSight(entry: Entry): boolean;
  fileOf(url: string): string | undefined;
}

interface Coverage {
  site: Site;
  pages: number;
  /** Whether the crawl read every page that it discovered. */
  isWhole: boolean;
}

/** The checks whose findings span several pages, so that one page cannot show them to be mended. */
const OF_SEVERAL_PAGES = /duplicate$|^hreflang|^canonical-broken$|^link-to-redirect$/;

function knownFindings({ crawl, config }: PluginContext<Config>): Promise<KnownFindings> {
  async function* previous(): AsyncIterable<Entry> {
    for await (const { check, url, target } of earlierFindings<Mended>(crawl, AUDIT))
      yield { kind: check, url, target };
  }
  const { baseline } = config;
  return KnownFindings.load(baseline ? () => readEntries(baseline, BASELINE_KINDS) : previous, crawl.baseUrl);
}

/** Tells new findings from known ones, and finds those that are mended. */
export async function compare(
  findings: Findings,
  coverage: Coverage,
  context: PluginContext<Config>,
): Promise<Outcome> {
  const { crawl, config } = context;
  const { site, pages, isWhole } = coverage;
  const known = await knownFindings(context);
  const results: CheckResult[] = [];
  for (const [check, groups] of findings.groups()) {
    const result = { check, groups, count: 0, new: 0, skipped: findings.skipped.get(check) ?? null };
    await inTurns(
      groups.flatMap((group) => group.findings),
      (finding) => {
        finding.new = !known.meet({ kind: check, url: finding.url, target: finding.target });
        result.count++;
        if (finding.new) result.new++;
      },
    );
    results.push(result);
  }

  const isIgnored = ignoredBy(config);
  const wasLookedFor = ({ kind, url, target }: Entry): boolean => {
    const check = kind as Check;
    if (!findings.isOn(check) || findings.skipped.has(check) || isIgnored(url) || isIgnored(target ?? url))
      return false;
    if (check === 'link-broken' || check === 'redirect-loop') return site.judge.wouldHaveShown(url);
    if (isWhole && !site.crawled.isPartial) return true;
    return !OF_SEVERAL_PAGES.test(check) && site.judge.judge(url) === 'ok';
  };
  const mended = (await known.unmet())
    .map(({ kind, url, target }) => ({
      kind,
      url: absoluteUrl(url, crawl.baseUrl),
      target: target ? absoluteUrl(target, crawl.baseUrl) : null,
    }))
    .filter(wasLookedFor)
    .map(({ kind, url, target }) => ({ check: kind as Check, severity: severityOf(kind as Check), url, target }));

  const { severity, newOnly } = config.fail;
  const failing: Severity[] = SEVERITIES.slice(0, SEVERITIES.indexOf(severity as Severity) + 1);
  return {
    pages,
    results,
    mended,
    notes: findings.notes,
    blocked: site.judge.blocked(),
    compared: config.baseline !== null || crawl.run > 1,
    fails: (check, finding) => failing.includes(severityOf(check)) && (finding.new || !newOnly),
    isOutOfSight: (entry) => !known.wasMet(entry) && !wasLookedFor(entry),
    fileOf: (url) => site.files.fileOf(url),
  };
}
