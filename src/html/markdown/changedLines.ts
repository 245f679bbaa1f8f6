// Code that shows a change by colour alone.
import type { Element } from 'domhandler';
import { classOf } from './furniture.js';

const ADDED =
  /(?:^|\s)(?:ins|add|added|inserted|[\w-]{0,20}(?:diff|line|highlight|code)-{1,2}(?:add|ins)[\w-]{0,12})(?:\s|$)/;
const REMOVED =
  /(?:^|\s)(?:del|remove|removed|deleted|[\w-]{0,20}(?:diff|line|highlight|code)-{1,2}(?:remove|del)[\w-]{0,12})(?:\s|$)/;

/** A range of the code. */
export interface Change {
  sign: '+' | '-';
  start: number;
  end: number;
}

export function signOfChange(element: Element): Change['sign'] | undefined {
  if (element.name === 'ins') return '+';
  if (element.name === 'del' || element.name === 's') return '-';
  const names = element.attribs['data-diff'] ?? classOf(element);
  // The classes of a highlighter's tokens are short, and most elements are tokens.
  if (names.length < 3) return undefined;
  return ADDED.test(names) ? '+' : REMOVED.test(names) ? '-' : undefined;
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
