import { code } from '../../checking/output/escape.js';
import { show } from '../../checking/output/wording.js';
import type { Outcome } from '../findings.js';
import { byPage, totalsOf, unlistedOf, verdictOf } from './wording.js';

/** Lists, since a table's cell ends at a bar even inside a code span. */
export function* markdown(outcome: Outcome): Iterable<string> {
  yield `# Link check\n\n${totalsOf(outcome)}\n`;
  for (const [page, occurrences] of byPage(outcome)) {
    yield `\n## ${code(page)}\n\n`;
    for (const occurrence of occurrences) {
      const { finding, referrer } = occurrence;
      const place = [referrer?.line && `line ${referrer.line}`, code(referrer?.text ?? '')].filter(Boolean).join(', ');
      yield `- **${verdictOf(finding, outcome)}** ${code(show(finding.url))}${place && ` (${place})`}: ${code(show(finding.reason))}${unlistedOf(occurrence)}\n`;
    }
  }
}
