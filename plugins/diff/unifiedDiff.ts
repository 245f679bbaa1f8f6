import { matchLines } from './matchLines.js';

const CONTEXT_LINES = 3;

/** The old lines from `from` up to `fromEnd` give way to the new ones from `to` up to `toEnd`. */
interface Edit {
  from: number;
  fromEnd: number;
  to: number;
  toEnd: number;
}

const linesOf = (text: string): string[] => (text === '' ? [] : text.replace(/\n$/, '').split('\n'));

/** Edits whose contexts would meet share a hunk. */
function hunksOf(before: string[], after: string[]): Edit[][] {
  const hunks: Edit[][] = [];
  let [from, to, lastEnd] = [0, 0, Number.NEGATIVE_INFINITY];
  for (const [fromEnd, toEnd] of [...matchLines(before, after), [before.length, after.length]]) {
    if (fromEnd > from || toEnd > to) {
      if (from - lastEnd > 2 * CONTEXT_LINES) hunks.push([]);
      hunks[hunks.length - 1].push({ from, fromEnd, to, toEnd });
      lastEnd = fromEnd;
    }
    [from, to] = [fromEnd + 1, toEnd + 1];
  }
  return hunks;
}

/** An empty range is named by the line before it. */
const range = (start: number, end: number): string => `${end > start ? start + 1 : start},${end - start}`;

function marked(mark: string, lines: string[], start: number, end: number): string {
  return lines
    .slice(start, end)
    .map((line) => `${mark}${line}\n`)
    .join('');
}

function format(edits: Edit[], before: string[], after: string[]): string {
  const [first, last] = [edits[0], edits[edits.length - 1]];
  const lead = Math.min(CONTEXT_LINES, first.from);
  const trail = Math.min(CONTEXT_LINES, before.length - last.fromEnd);
  let text = `@@ -${range(first.from - lead, last.fromEnd + trail)} +${range(first.to - lead, last.toEnd + trail)} @@\n`;
  let position = first.from - lead;
  for (const { from, fromEnd, to, toEnd } of edits) {
    text += marked(' ', before, position, from) + marked('-', before, from, fromEnd) + marked('+', after, to, toEnd);
    position = fromEnd;
  }
  return text + marked(' ', before, position, position + trail);
}

/** A text is null where the page was not there. */
export function unifiedDiff(url: string, oldText: string | null, newText: string | null): string {
  const [before, after] = [linesOf(oldText ?? ''), linesOf(newText ?? '')];
  const hunks = hunksOf(before, after).map((edits) => format(edits, before, after));
  return `--- ${oldText === null ? '/dev/null' : url}\n+++ ${newText === null ? '/dev/null' : url}\n${hunks.join('')}`;
}
