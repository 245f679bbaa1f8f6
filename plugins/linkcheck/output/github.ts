import { annotation } from '../../checking/output/github.js';
import type { Outcome } from '../findings.js';
import { byPage, sentenceOf, verdictOf } from './wording.js';

export function* annotations(outcome: Outcome): Iterable<string> {
  for (const occurrence of [...byPage(outcome).values()].flat()) {
    const { finding, referrer } = occurrence;
    const title = `Link ${verdictOf(finding, outcome)}`;
    yield annotation({ fails: outcome.failing.has(finding), title, message: sentenceOf(occurrence), place: referrer });
  }
}
