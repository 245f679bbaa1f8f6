import { diffArrays } from 'diff';

/** A number keeps its separators, and in a script without spaces each character is a word. */
const TOKEN =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]\p{M}*|\d+(?:[.,:]\d+)+|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}\p{M}_])+|\s+|./gsu;
/** Myers's algorithm takes time in the square of the edits. */
const LIMITS = { maxEditLength: 1000 };
/** So many characters are shown on each side of a change. */
const CONTEXT = 60;
/** How far ahead an added line is sought that is a removed one's new wording. */
const LOOKAHEAD = 8;
const LEAST_SHARED = 0.4;

const tokensOf = (text: string): string[] => text.match(TOKEN) ?? [];
const startOf = (text: string): string => text.slice(0, CONTEXT).replace(/ \S*$|[\ud800-\udbff]$/, '');
const endOf = (text: string): string => text.slice(-CONTEXT).replace(/^\S* |^[\udc00-\udfff]/, '');

export const shortened = (text: string): string =>
  text.length > 2 * CONTEXT ? `${startOf(text)} … ${endOf(text)}` : text;

/** Writes `[-removed-]{+added+}` as `git diff --word-diff` does, and leaves out the middle of long unchanged stretches. */
export function markWords(before: string, after: string): string {
  const [old, now] = [tokensOf(before), tokensOf(after)];
  const parts = diffArrays(old, now, LIMITS) ?? [
    { value: old, removed: true, added: false },
    { value: now, removed: false, added: true },
  ];
  let [text, removed, added] = ['', '', ''];
  const flush = (): void => {
    const [lead, trail] = [removed[0] === ' ' && added[0] === ' ', removed.endsWith(' ') && added.endsWith(' ')];
    const mark = (open: string, words: string, close: string): string => {
      const inner = words.slice(Number(lead), trail ? -1 : undefined);
      return inner && open + inner + close;
    };
    text += `${lead ? ' ' : ''}${mark('[-', removed, '-]')}${mark('{+', added, '+}')}${trail ? ' ' : ''}`;
    [removed, added] = ['', ''];
  };
  for (const [index, part] of parts.entries()) {
    const value = part.value.join('');
    const [isFirst, isLast] = [index === 0, index === parts.length - 1];
    // A space between two changes does not part them.
    const joins = value === ' ' && !part.added && !part.removed && !isFirst && !isLast;
    if (part.removed || joins) removed += value;
    if (part.added || joins) added += value;
    if (part.removed || part.added || joins) continue;
    flush();
    if (value.length <= 1.5 * CONTEXT) text += value;
    else text += isFirst ? `… ${endOf(value)}` : isLast ? `${startOf(value)} …` : shortened(value);
  }
  flush();
  return text;
}

const wordsOf = (line: string): Set<string> => new Set(tokensOf(line).filter((token) => /[\p{L}\p{N}]/u.test(token)));

function shareOf(a: Set<string>, b: Set<string>): number {
  const shared = [...a].filter((word) => b.has(word)).length;
  return shared && (2 * shared) / (a.size + b.size);
}

function* markStretch(removed: string[], added: string[]): Iterable<string> {
  const words = removed.length > 0 ? added.map(wordsOf) : [];
  let next = 0;
  for (const line of removed) {
    const own = wordsOf(line);
    const shares = words.slice(next, next + LOOKAHEAD).map((other) => shareOf(own, other));
    const most = Math.max(...shares);
    if (most < LEAST_SHARED) yield `-${line}`;
    else {
      for (const match = next + shares.indexOf(most); next < match; ) yield `+${added[next++]}`;
      yield `~${markWords(line, added[next++])}`;
    }
  }
  for (const line of added.slice(next)) yield `+${line}`;
}

/** A unified diff for a reader: a line that was reworded comes once, after `~`, with its changed words marked. */
export function* markLines(unified: string): Iterable<string> {
  let [removed, added]: string[][] = [[], []];
  for (const line of unified.split('\n').slice(2)) {
    if (line.startsWith('-')) removed.push(line.slice(1));
    else if (line.startsWith('+')) added.push(line.slice(1));
    else {
      yield* markStretch(removed, added);
      [removed, added] = [[], []];
      if (line !== '') yield shortened(line);
    }
  }
}
