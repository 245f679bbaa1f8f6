// The lists for people: each check, what to do, and its first faults.

import { code, line } from '../../checking/output/escape.js';
import { counted, placeOf, show } from '../../checking/output/wording.js';
import { adviceOf, type Severity, severityOf } from '../checks.js';
import type { Outcome } from '../compare.js';
import type { Group } from '../Findings.js';
import { caveatsOf, countOf, groupsOf, markOf, newFirst, placeOfFinding, spreadOf, totalsOf } from './wording.js';

const GROUPS_IN_TEXT: Record<Severity, number> = { error: 20, warning: 5, notice: 3 };
const GROUPS_IN_MARKDOWN = 50;
const PLACES_OF_A_GROUP = 3;

/** `quote` sets crawled text apart. */
function sentenceOf(group: Group, outcome: Outcome, quote: (text: string) => string): string {
  const findings = newFirst(group.findings, (finding) => finding.new);
  const places = new Set(
    findings.slice(0, PLACES_OF_A_GROUP).map((one) => quote(placeOf(placeOfFinding(one, outcome)))),
  );
  const [list, spread, detail] = [[...places].join(', '), spreadOf(group), quote(show(group.detail))];
  const sentence = spread
    ? `${detail}: ${spread}, ${findings.length > PLACES_OF_A_GROUP ? 'such as ' : ''}${list}`
    : `${list}: ${detail}`;
  return sentence + markOf(group, outcome);
}

function restOf(groups: Group[], shown: number): string {
  const count = groups.slice(shown).reduce((sum, { findings }) => sum + findings.length, 0);
  return `and ${counted(count, 'more finding')}: jspider export audit --where check=${groups[0].check}`;
}

export function* text(outcome: Outcome): Iterable<string> {
  for (const result of outcome.results.filter(({ count }) => count > 0)) {
    const { check } = result;
    const [groups, shown] = [groupsOf(result), GROUPS_IN_TEXT[severityOf(check)]];
    yield line(`${check}: ${countOf(result, outcome)}. ${adviceOf(check)}`);
    for (const group of groups.slice(0, shown)) yield line(`  ${sentenceOf(group, outcome, String)}`);
    if (groups.length > shown) yield line(`  ${restOf(groups, shown)}`);
    yield '\n';
  }
  yield line(totalsOf(outcome));
}

export function* markdown(outcome: Outcome): Iterable<string> {
  yield `# Audit\n\n${totalsOf(outcome)}\n`;
  for (const caveat of caveatsOf(outcome)) yield `\n${code(show(caveat))}\n`;
  for (const result of outcome.results.filter(({ count }) => count > 0)) {
    const groups = groupsOf(result);
    yield `\n## ${result.check}: ${countOf(result, outcome)}\n\n${adviceOf(result.check).replaceAll('<', '\\<')}\n\n`;
    for (const group of groups.slice(0, GROUPS_IN_MARKDOWN)) yield `- ${sentenceOf(group, outcome, code)}\n`;
    if (groups.length > GROUPS_IN_MARKDOWN) yield `- ${restOf(groups, GROUPS_IN_MARKDOWN)}\n`;
  }
}
