import { junitSuite } from '../../checking/output/junit.js';
import { placesOf, show } from '../../checking/output/wording.js';
import type { Outcome } from '../findings.js';
import { totalsOf, verdictOf } from './wording.js';

export function junit(outcome: Outcome): Iterable<string> {
  return junitSuite({
    name: 'linkcheck',
    cases: outcome.findings.map((finding) => ({
      classname: 'links',
      name: show(finding.url),
      fails: outcome.failing.has(finding),
      message: `${verdictOf(finding, outcome)}: ${show(finding.reason)}`,
      places: placesOf(finding.referrers),
    })),
    rest: { classname: 'links', name: 'all other links', message: totalsOf(outcome) },
  });
}
