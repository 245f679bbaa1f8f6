import { type BodyStyle, isSameSize, LEADER, type Line, stepBetween } from './Line.js';

/** Word's bullets are in the private use area. */
export const BULLET = /^(?:[•◦▪▫■□●○‣⁃∙·➢►✓\ue000-\uf8ff] ?|[-–*] )(?=\S)/;
export const NUMBERED = /^\d{1,3}[.)] (?=\S)/;
const LETTERED = /^(?:\(?(?:[a-z]|[ivx]{1,4})\)|[a-z]\.|\(\d{1,3}\)|\[\d{1,3}\]) (?=\S)/;
const SENTENCE_END = /[.:;!?。！？]["'”’)]?\d{0,2}$/;
/** So many lines on either side show how wide a column is. */
const NEIGHBOURS = 5;

export const startsItem = ({ text }: Line): boolean => BULLET.test(text) || NUMBERED.test(text) || LETTERED.test(text);

/** Whether the sentence of one line plainly goes on in the other. */
export const runsOn = (line: Line, next: Line): boolean =>
  !SENTENCE_END.test(line.text) && /^\p{Ll}/u.test(next.text) && !startsItem(next);

/** Whether the next line's first word would have had room on the line at `at`. */
export function endsShort(lines: Line[], at: number): boolean {
  const line = lines[at];
  const next = lines[at + 1];
  const right = lines
    .slice(Math.max(0, at - NEIGHBOURS), at + 1 + NEIGHBOURS)
    .filter((other) => other.page === line.page && !other.rows && other.left < line.right && other.right > line.left)
    .reduce((most, other) => Math.max(most, other.right), line.right);
  const word = /^[^\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]*/u.exec(next.text)?.[0] ?? '';
  const needed = ((next.right - next.left) * word.length) / next.text.length + 2 * line.size;
  return right - line.right > needed || right - line.left < 12 * line.size;
}

/** Whether the line after the one at `at` belongs to its paragraph, which began with `first`. */
export function continuesParagraph(lines: Line[], at: number, first: Line, body: BodyStyle): boolean {
  const line = lines[at];
  const next = lines[at + 1];
  const step = stepBetween(line, next);
  if (step === undefined || !isSameSize(line, next) || LEADER.test(line.text) || line.isSpread) return false;
  if (next.isSpread && !runsOn(line, next)) return false;
  if (line.text.length < 25 && next.left < line.left - 2 * line.size) return false;
  if (runsOn(line, next))
    return step < 1.25 * body.leading || (step < 2.6 && line.text.length > 45 && !endsShort(lines, at));
  if (step > 1.17 * body.leading || endsShort(lines, at)) return false;
  const hasEnded = SENTENCE_END.test(line.text);
  if (/\d$/.test(line.text) && /^\d+\.\d+ \p{Lu}/u.test(next.text)) return false;
  if (startsItem(next))
    return (
      !hasEnded &&
      !startsItem(first) &&
      /^[-–*\d(]/.test(next.text) &&
      next.left < line.left + 1 &&
      line.text.length > 45
    );
  const isIndented = next.left > line.left + 0.8 * line.size && !(line === first && startsItem(first));
  const hasLeftItem = startsItem(first) && line !== first && next.left < line.left - 0.5 * line.size;
  return !(hasEnded && (isIndented || hasLeftItem));
}
