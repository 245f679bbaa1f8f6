import { type BaselineKinds, readEntries } from '../checking/baseline.js';

const VERDICTS: BaselineKinds = {
  field: 'verdict',
  names: ['broken', 'unverifiable'],
  expected: '"broken" or "unverifiable" and a URL, as in the baseline.txt of a run',
};

export function readBaseline(file: string): { verdict: string; url: string }[] {
  return readEntries(file, VERDICTS).map(({ kind, url }) => ({ verdict: kind, url }));
}
