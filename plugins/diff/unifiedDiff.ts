import { type StructuredPatchHunk, structuredPatch } from 'diff';

const CONTEXT_LINES = 3;
/** Myers's algorithm takes time in the square of the edits. */
const LIMITS = { maxEditLength: 2000 };

const linesOf = (text: string | null): string[] => (text ? text.replace(/\n$/, '').split('\n') : []);
const marked = (mark: string, lines: string[]): string[] => lines.map((line) => mark + line);
const joined = (lines: string[]): string => lines.map((line) => `${line}\n`).join('');

/** Past the limits, one hunk replaces all from the first change to the last. */
function wholeStretch(before: string[], after: string[]): StructuredPatchHunk {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const [gone, added] = [before, after].map((lines) => lines.slice(head, lines.length - tail));
  const lead = before.slice(Math.max(0, head - CONTEXT_LINES), head);
  const trail = before.slice(before.length - tail).slice(0, CONTEXT_LINES);
  const [start, context] = [head - lead.length + 1, lead.length + trail.length];
  return {
    oldStart: start,
    oldLines: gone.length + context,
    newStart: start,
    newLines: added.length + context,
    lines: [...marked(' ', lead), ...marked('-', gone), ...marked('+', added), ...marked(' ', trail)],
  };
}

/** An empty range is named by the line before it. */
const range = (start: number, count: number): string => `${count > 0 ? start : start - 1},${count}`;

function format({ oldStart, oldLines, newStart, newLines, lines }: StructuredPatchHunk): string {
  return `@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@\n${joined(lines)}`;
}

/** A text is null where the page was not there. */
export function unifiedDiff(url: string, oldText: string | null, newText: string | null, newUrl = url): string {
  const [before, after] = [linesOf(oldText), linesOf(newText)];
  const patch = structuredPatch('', '', joined(before), joined(after), '', '', { context: CONTEXT_LINES, ...LIMITS });
  const hunks = (patch?.hunks ?? [wholeStretch(before, after)]).map(format);
  return `--- ${oldText === null ? '/dev/null' : url}\n+++ ${newText === null ? '/dev/null' : newUrl}\n${hunks.join('')}`;
}
