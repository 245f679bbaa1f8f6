import { diffArrays } from 'diff';

/** Myers's algorithm takes time in the square of the edits. Past these, a diff is still right, but may be longer. */
const LIMITS = { maxEditLength: 1000, timeout: 1000 };

/** The numbers of one line in the old text and in the new, from 0. */
export type Match = [before: number, after: number];

/** The positions of the lines that the other text has too. No other can match, and most edits leave only those. */
function sharedPositions(lines: string[], other: string[]): number[] {
  const known = new Set(other);
  return [...lines.keys()].filter((position) => known.has(lines[position]));
}

function fewestEdits(before: string[], after: string[]): Match[] | undefined {
  const changes = diffArrays(before, after, LIMITS);
  if (!changes) return undefined;
  const matches: Match[] = [];
  let [from, to] = [0, 0];
  for (const { added, removed, count } of changes) {
    for (let step = 0; !added && !removed && step < count; step++) matches.push([from + step, to + step]);
    if (!added) from += count;
    if (!removed) to += count;
  }
  return matches;
}

function sameEnds(before: string[], after: string[]): Match[] {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return [
    ...Array.from({ length: head }, (_, step): Match => [step, step]),
    ...Array.from({ length: tail }, (_, step): Match => [before.length - tail + step, after.length - tail + step]),
  ];
}

/** The lines that stay, in order. */
export function matchLines(before: string[], after: string[]): Match[] {
  const [from, to] = [sharedPositions(before, after), sharedPositions(after, before)];
  const shared = [from.map((position) => before[position]), to.map((position) => after[position])] as const;
  return (fewestEdits(...shared) ?? sameEnds(...shared)).map(([old, now]) => [from[old], to[now]]);
}
