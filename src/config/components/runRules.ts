import { messageOf } from '../../api/errors.js';
import type { Candidate, Rule, RuleAnswer, Verdict } from '../../api/rule.js';
import type { UntypedConfig } from '../../api/schema.js';
import { IN_SITEMAP, IS_SITEMAP, type LinkType, STARTING_POINT } from '../../model/flags.js';
import type { Base, Decision, Row } from '../../model/rows.js';

export interface LoadedRule {
  rule: Rule;
  config: UntypedConfig;
}

const VERDICTS: Verdict[] = ['dontcare', 'accept', 'ignore', 'forbidden'];

function decisionOf(stage: Decision[0], name: string, answer: RuleAnswer): Decision {
  const { verdict, reason } =
    typeof answer === 'object' && answer !== null ? answer : { verdict: answer ?? 'dontcare', reason: undefined };
  if (!VERDICTS.includes(verdict)) {
    throw new TypeError(`it answered ${String(answer)}; answer at once with one of ${VERDICTS.join(', ')}`);
  }
  return reason === undefined ? [stage, name, verdict] : [stage, name, verdict, String(reason)];
}

export function refuses(decision: Decision | undefined): decision is Decision {
  const [, , verdict] = decision ?? [];
  return verdict === 'ignore' || verdict === 'forbidden';
}

export function reasonOf([, rule, verdict, reason]: Decision): string {
  return `${rule}: ${reason ?? (verdict === 'ignore' ? 'ignored' : verdict)}`;
}

/** Each rule's decision, up to the first that refuses. A rule that throws forbids, and is reported. */
export function runRules(
  stage: Decision[0],
  rules: LoadedRule[],
  candidate: Candidate,
  report: (problem: string) => void,
): Decision[] {
  const decisions: Decision[] = [];
  for (const { rule, config } of rules) {
    try {
      decisions.push(decisionOf(stage, rule.name, rule.decide(candidate, config)));
    } catch (error) {
      report(`Rule ${rule.name} failed: ${messageOf(error)}`);
      decisions.push([stage, rule.name, 'forbidden', `the rule failed: ${messageOf(error)}`]);
    }
    if (refuses(decisions.at(-1))) break;
  }
  return decisions;
}

export function candidateOf(
  row: Pick<Row, 'url' | 'depth' | 'flags' | 'referrer'> & { hops?: number },
  linkType: LinkType,
  { baseSite, typedUrl, listed }: Pick<Candidate, 'baseSite' | 'typedUrl' | 'listed'>,
  base: Base,
  acceptedOnSite: number,
): Candidate {
  const starting = (row.flags & STARTING_POINT) !== 0;
  return {
    url: row.url,
    depth: row.depth,
    kind: linkType.asset ? 'asset' : 'link',
    referrer: starting ? null : row.referrer,
    internal: starting || !linkType.crossSite || (baseSite && (row.flags & (IS_SITEMAP | IN_SITEMAP)) !== 0),
    baseUrl: base.url,
    typedUrl,
    baseSite,
    acceptedOnSite,
    checkOnly: linkType.checkOnly,
    listed,
    isSitemap: (row.flags & IS_SITEMAP) !== 0,
    inSitemap: (row.flags & IN_SITEMAP) !== 0,
    isRedirected: (row.hops ?? 0) > 0,
    status: null,
    mime: null,
  };
}
