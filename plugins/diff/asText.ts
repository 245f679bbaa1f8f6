import { printable } from '../../src/index.js';
import type { ItemChange } from './items/itemChanges.js';
import { markLines, markWords, shortened } from './markWords.js';
import type { PageChange } from './pages/pageChanges.js';

/** A text of more words is prose, in which the changed ones are marked. */
const MOST_WORDS_OF_A_VALUE = 5;

/** Tabs are kept, since they indent code. */
const linesOf = (lines: string[]): string => lines.map((line) => `${line.replace(/[^\t]+/g, printable)}\n`).join('');

export function pageAsText({ url, change, movedTo, diff }: PageChange): string {
  const marked = change === 'changed' || change === 'moved' ? markLines(diff) : [];
  return linesOf([`${change} ${url}${movedTo ? ` -> ${movedTo}` : ''}`, ...marked]);
}

function shown(value: unknown): string {
  if (value === null) return '(none)';
  return typeof value === 'string' && value.trim() !== '' ? value.replace(/\s+/g, ' ') : JSON.stringify(value);
}

function changeAsText(before: unknown, after: unknown): string {
  const [old, now] = [shown(before), shown(after)];
  if (old === now) return `${shortened(JSON.stringify(before))} -> ${shortened(JSON.stringify(after))}`;
  const isLong = (text: string): boolean => text.split(' ', MOST_WORDS_OF_A_VALUE + 1).length > MOST_WORDS_OF_A_VALUE;
  const isProse = before !== null && after !== null && [old, now].some((text) => isLong(text) || text.length > 120);
  return isProse ? markWords(old, now) : `${shortened(old)} -> ${shortened(now)}`;
}

export function itemAsText({ key, url, change, fields }: ItemChange): string {
  const name = key === null || key === url ? url : `${shortened([key].flat().map(shown).join(', '))} (${url})`;
  const lines = Object.entries(fields).flatMap(([field, { before, after }]) => {
    if (change === 'changed') return `  ${field}: ${changeAsText(before, after)}`;
    return (before ?? after) === url ? [] : `  ${field}: ${shortened(shown(before ?? after))}`;
  });
  return linesOf([`${change} ${name}`, ...lines]);
}
