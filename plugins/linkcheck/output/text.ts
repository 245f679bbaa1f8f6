import { line } from '../../checking/output/escape.js';
import type { Outcome } from '../findings.js';
import { byPage, sentenceOf, totalsOf, verdictOf } from './wording.js';

export function* text(outcome: Outcome): Iterable<string> {
  const width = Math.max(0, ...new Set(outcome.findings.map((finding) => verdictOf(finding, outcome).length)));
  for (const [page, occurrences] of byPage(outcome)) {
    yield line(page);
    for (const occurrence of occurrences) {
      const number = String(occurrence.referrer?.line ?? '').padStart(6);
      yield line(`${number}  ${verdictOf(occurrence.finding, outcome).padEnd(width)}  ${sentenceOf(occurrence)}`);
    }
    yield '\n';
  }
  yield line(totalsOf(outcome));
}
