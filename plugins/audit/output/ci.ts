// The formats for CI systems. In both, a template's fault is one entry.

import { annotation } from '../../checking/output/github.js';
import { junitSuite, type TestCase } from '../../checking/output/junit.js';
import { counted, MOST_PLACES, placeOf, placesOf, show } from '../../checking/output/wording.js';
import { adviceOf } from '../checks.js';
import type { Outcome } from '../compare.js';
import type { Finding, Group } from '../Findings.js';
import { caveatsOf, groupsOf, markOf, newFirst, placeOfFinding, spreadOf, totalsOf } from './wording.js';

/** GitHub shows only the first few of a step's warnings. */
const MOST_WARNINGS_OF_A_CHECK = 10;

function messageOf(group: Group, outcome: Outcome): string {
  const spread = spreadOf(group);
  return `${show(group.detail)}${spread && `, on ${spread}`}${markOf(group, outcome)}. ${adviceOf(group.check)}`;
}

function failingFirst({ check, findings }: Group, outcome: Outcome): { fails: boolean; findings: Finding[] } {
  const sorted = newFirst(findings, (finding) => finding.new);
  return { fails: outcome.fails(check, sorted[0]), findings: sorted };
}

function testCaseOf(group: Group, outcome: Outcome): TestCase {
  const { fails, findings } = failingFirst(group, outcome);
  const [{ url, referrers }] = findings;
  const places = findings.slice(0, MOST_PLACES).map((finding) => placeOf(placeOfFinding(finding, outcome)));
  if (findings.length > MOST_PLACES) places.push(`and ${counted(findings.length - MOST_PLACES, 'more finding')}`);
  const isLink = referrers !== undefined && findings.length === 1;
  return {
    classname: group.check,
    name: show(isLink ? url : findings.length === 1 ? `${url}: ${group.detail}` : group.detail),
    fails,
    message: messageOf(group, outcome),
    places: isLink ? placesOf(referrers) : places,
  };
}

export function junit(outcome: Outcome): Iterable<string> {
  return junitSuite({
    name: 'audit',
    cases: outcome.results.flatMap(({ groups }) => groups.map((group) => testCaseOf(group, outcome))),
    rest: {
      classname: 'audit',
      name: 'all other checks',
      message: show([totalsOf(outcome), ...caveatsOf(outcome)].join(' ')),
    },
  });
}

/** A fault of an address is marked where a page links to it. */
export function* annotations(outcome: Outcome): Iterable<string> {
  for (const result of outcome.results) {
    let warnings = 0;
    for (const group of groupsOf(result)) {
      const { fails, findings } = failingFirst(group, outcome);
      if (!fails && ++warnings > MOST_WARNINGS_OF_A_CHECK) continue;
      const [referrer] = findings[0].referrers?.first(1) ?? [];
      const message = (referrer ? `${show(findings[0].url)}: ` : '') + messageOf(group, outcome);
      yield annotation({ fails, title: group.check, message, place: referrer ?? placeOfFinding(findings[0], outcome) });
    }
  }
}
