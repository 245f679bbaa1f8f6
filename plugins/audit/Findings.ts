import { compareText } from '../checking/faults.js';
import { ignoredBy } from '../checking/ignore.js';
import type { Referrers } from '../checking/Referrers.js';
import { CHECKS, type Check } from './checks.js';
import { type Config, checksOff } from './settings.js';

export interface Finding {
  url: string;
  /** What on the page the finding is about. */
  target: string | null;
  line: number | null;
  /** The pages that link to `url`, for a finding about a link's target. */
  referrers: Referrers | undefined;
  /** The detail without its words on the referrers, where it has any. */
  reason: string | undefined;
  new: boolean;
}

/** The findings of one check that have the same text, as a shared template's do. */
export interface Group {
  check: Check;
  detail: string;
  findings: Finding[];
}

export type Where = Partial<Pick<Finding, 'target' | 'line' | 'referrers' | 'reason'>>;

function compareFindings(a: Finding, b: Finding): number {
  return compareText(a.url, b.url) || compareText(a.target ?? '', b.target ?? '') || (a.line ?? 0) - (b.line ?? 0);
}

/** A page has one finding for each target, however often it names it. */
function distinct(findings: Finding[]): Finding[] {
  return findings
    .sort(compareFindings)
    .filter(({ url, target }, index) => url !== findings[index - 1]?.url || target !== findings[index - 1].target);
}

/** Gathers what the checks find, except what is turned off or ignored. */
export class Findings {
  /** The checks that were not run, and why. */
  readonly skipped = new Map<Check, string>();
  /** What else the audit could not see. */
  readonly notes: string[] = [];
  readonly #byCheck = new Map<Check, Map<string, Finding[]>>();
  readonly #isIgnored: (url: string) => boolean;

  constructor(config: Config) {
    const off = checksOff(config);
    for (const check of CHECKS) if (!off.has(check)) this.#byCheck.set(check, new Map());
    this.#isIgnored = ignoredBy(config);
  }

  isOn(check: Check): boolean {
    return this.#byCheck.has(check);
  }

  add(check: Check, url: string, detail: string, { target = null, line = null, referrers, reason }: Where = {}): void {
    const byDetail = this.#byCheck.get(check);
    if (!byDetail || this.#isIgnored(url) || (target !== null && this.#isIgnored(target))) return;
    const finding = { url, target, line, referrers, reason, new: true };
    const group = byDetail.get(detail);
    if (group) group.push(finding);
    else byDetail.set(detail, [finding]);
  }

  skip(check: Check, reason: string): void {
    if (this.isOn(check)) this.skipped.set(check, reason);
  }

  /** Each check that is on, with its groups. The groups with the most places come first. */
  *groups(): Iterable<[Check, Group[]]> {
    const reach = ({ findings }: Group): number => findings[0].referrers?.length || findings.length;
    for (const [check, byDetail] of this.#byCheck) {
      const groups = Array.from(byDetail, ([detail, findings]) => ({ check, detail, findings: distinct(findings) }));
      yield [check, groups.sort((a, b) => reach(b) - reach(a) || compareText(a.detail, b.detail))];
    }
  }
}
