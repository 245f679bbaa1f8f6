import { printable } from '../../../src/index.js';
import type { Outcome } from '../findings.js';
import { byPage, sentenceOf, verdictOf } from './wording.js';

function escapeMessage(text: string): string {
  return printable(text).replaceAll('%', '%25');
}

function escapeProperty(text: string): string {
  return escapeMessage(text).replace(/[:,]/g, encodeURIComponent);
}

/** Workflow commands. What fails the run is an error, and the rest a warning. */
export function* annotations(outcome: Outcome): Iterable<string> {
  for (const [page, occurrences] of byPage(outcome)) {
    for (const occurrence of occurrences) {
      const { finding, referrer } = occurrence;
      const properties = Object.entries({
        file: referrer?.file,
        line: referrer?.file && referrer.line,
        title: `Link ${verdictOf(finding, outcome)}`,
      }).flatMap(([name, value]) => (value ? `${name}=${escapeProperty(String(value))}` : []));
      const place = referrer && !referrer.file ? `, on ${page}${referrer.line ? ` line ${referrer.line}` : ''}` : '';
      const level = outcome.failing.has(finding) ? 'error' : 'warning';
      yield `::${level} ${properties.join(',')}::${escapeMessage(sentenceOf(occurrence, outcome) + place)}\n`;
    }
  }
}
