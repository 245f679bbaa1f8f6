import { distance } from 'fastest-levenshtein';

// How far a name is from what was typed. Below NEAR it is an exact match; the costs of a query's parts add up.
export const OTHER_CASE = 1;
export const NEAR = 10;
export const NO_MATCH = Number.POSITIVE_INFINITY;

const sortedLetters = (word: string): string => [...word].sort().join('');

function typos(typed: string, name: string): number {
  const allowed = Math.min(3, Math.ceil((typed.length - 2) / 4));
  if (Math.abs(typed.length - name.length) > allowed) return NO_MATCH;
  const edits = distance(typed, name);
  // Two letters that changed places are one slip.
  const slips = edits === 2 && typed.length === name.length && sortedLetters(typed) === sortedLetters(name) ? 1 : edits;
  return slips <= allowed ? slips : NO_MATCH;
}

/** Both are in lower case. One slip comes first, then a beginning, more slips, and a part. */
export function closeness(typed: string, name: string): number {
  if (typed === name) return 0;
  const position = name.indexOf(typed);
  const surplus = (name.length - typed.length) / 100;
  if (position === 0) return NEAR + 1 + surplus;
  const slips = typos(typed, name);
  if (slips === 1) return NEAR + (typed.length > 3 ? 0 : 2);
  return Math.min(NEAR + 1 + slips, position > 0 && typed.length > 2 ? NEAR + 5 + surplus : NO_MATCH);
}
