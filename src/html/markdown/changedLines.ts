// Code that shows a change by colour alone.

import type { Element } from 'domhandler';
import { classOf } from './furniture.js';
import { Hint, hintsIn } from './hints.js';

/** A range of the code. */
export interface Change {
  sign: '+' | '-';
  start: number;
  end: number;
}

export function signOfChange(element: Element): Change['sign'] | undefined {
  if (element.name === 'ins') return '+';
  if (element.name === 'del' || element.name === 's') return '-';
  const hints = hintsIn(element.attribs['data-diff'] ?? classOf(element));
  return hints & Hint.ADDED ? '+' : hints & Hint.REMOVED ? '-' : undefined;
}

/**
 * Writes whole lines as `diff` does, and parts of a line as `git diff --word-diff` does. `changes` are in order and do
 * not overlap. Code that has its own signs stays as it is.
 */
export function withChanges(code: string, changes: Change[]): { code: string; isDiff: boolean } {
  const texts = changes.map(({ start, end }) => code.slice(start, end).trim());
  if (changes.every(({ sign }, at) => texts[at] === '' || texts[at].startsWith(sign))) return { code, isDiff: false };
  let [start, next, isDiff] = [0, 0, false];
  const lines = code.split('\n').map((line) => {
    const [from, end] = [start, start + line.length];
    start = end + 1;
    while (next < changes.length && changes[next].end <= from) next++;
    const first = changes.at(next);
    if (first && first.start <= end - line.trimStart().length && first.end >= from + line.trimEnd().length) {
      isDiff = true;
      return first.sign + line;
    }
    let [marked, copied] = [' ', from];
    for (let at = next; at < changes.length && changes[at].start < end; at++) {
      const [left, right] = [Math.max(changes[at].start, from), Math.min(changes[at].end, end)];
      const text = code.slice(left, right);
      marked += code.slice(copied, left) + (text && (changes[at].sign === '+' ? `{+${text}+}` : `[-${text}-]`));
      copied = right;
    }
    return line && marked + code.slice(copied, end);
  });
  return { code: (isDiff ? lines : lines.map((line) => line.slice(1))).join('\n'), isDiff };
}
