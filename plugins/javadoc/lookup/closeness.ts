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
  // Two letters that changed places are one typo.
  const slips = edits === 2 && typed.length === name.length && sortedLetters(typed) === sortedLetters(name) ? 1 : edits;
  return slips <= allowed ? slips : NO_MATCH;
}

const isPlural = (word: string, of: string): boolean =>
  word.length === of.length + 1 && word.endsWith('s') && word.startsWith(of);

/** Both are in lower case. A plural comes first, then one typo, a beginning, more typos, and a part. */
export function closeness(typed: string, name: string): number {
  if (typed === name) return 0;
  if (isPlural(name, typed) || isPlural(typed, name)) return NEAR;
  const position = name.indexOf(typed);
  const surplus = (name.length - typed.length) / 100;
  if (position === 0) return NEAR + 1 + surplus;
  const slips = typos(typed, name);
  if (slips === 1) return NEAR + (typed.length > 3 ? 0.25 : 2);
  return Math.min(NEAR + 1 + slips, position > 0 && typed.length > 2 ? NEAR + 5 + surplus : NO_MATCH);
}

const HUMP = /\p{Lu}[^\p{Lu}]*|^[^\p{Lu}]+/gu;

/** Measures names against `typed`, which may also abbreviate their humps, as `NPE` and `ConHaMap` do in an IDE. */
export function closenessTo(typed: string): (lowerName: string, name: string) => number {
  const lower = typed.toLowerCase();
  const humps = /^[\p{L}\d]+$/u.test(typed) ? (typed.match(HUMP) ?? []) : [];
  if (humps.length < 2) return (lowerName) => closeness(lower, lowerName);
  const abbreviation = new RegExp(`^${humps.map((hump) => `${hump}[^\\p{Lu}]*`).join('')}(.?)`, 'u');
  return (lowerName, name) => {
    const more = lowerName[0] === lower[0] ? abbreviation.exec(name)?.[1] : undefined;
    return Math.min(closeness(lower, lowerName), more === undefined ? NO_MATCH : NEAR + (more ? 4 : 0.5));
  };
}
