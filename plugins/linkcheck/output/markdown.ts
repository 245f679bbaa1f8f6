import { printable } from '../../../src/index.js';
import type { Outcome } from '../findings.js';
import { byPage, show, totalsOf, unlistedOf, verdictOf } from './wording.js';

/** A code span, in which nothing is markup, a link or a mention. Its fence is longer than any run of backticks in it. */
export function code(text: string): string {
  if (text === '') return '';
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const [fence, gap] = ['`'.repeat(longest + 1), longest > 0 ? ' ' : ''];
  return fence + gap + printable(text) + gap + fence;
}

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
