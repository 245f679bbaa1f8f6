// Puts a page's rows in the order of reading. Columns may take up any stretch of the page.
import { LEADER } from './Line.js';
import { boxOf, fixedShareOf, lengthOf, type Piece, type Row, rowsOf } from './Piece.js';
import { BULLET } from './paragraphs.js';

const LEAST_PROSE_LENGTH = 20;
/** With so many short rows on both sides of the middle, it is an index. */
const LEAST_INDEX_ROWS = 15;
const MOST_GUTTERS = 6;
const MOST_DEPTH = 6;

/** The rows from `start` to `end` have a gutter just left of `x`. */
interface Columns {
  x: number;
  start: number;
  end: number;
}

function isProse(row: Row): boolean {
  const text = row.map((piece) => piece.text).join(' ');
  if (row[0].rows || BULLET.test(text) || LEADER.test(text)) return true;
  return lengthOf(row) >= LEAST_PROSE_LENGTH && /\p{L}{3}/u.test(text) && fixedShareOf(row) < 0.7;
}

/** Where several pieces start, right of other text. */
function guttersOf(pieces: Piece[]): number[] {
  const { left, right } = boxOf(pieces);
  const counts = new Map<number, number>();
  pieces.forEach((piece) => {
    const x = Math.floor(piece.left / 3) * 3;
    if (x > left + (right - left) / 5 && piece.text.length > 4) counts.set(x, (counts.get(x) ?? 0) + 1);
  });
  const likely = [...counts].filter((entry) => entry[1] > 1).sort((a, b) => b[1] - a[1]);
  return likely.slice(0, MOST_GUTTERS).map((entry) => entry[0]);
}

const crosses = (row: Row, x: number): boolean => row.some(({ left, right, size }) => left < x && right > x - size / 3);

function areColumns(rows: Row[], x: number): boolean {
  if (rows.filter((row) => row[row.length - 1].left >= x).length < 2) return false;
  const sides = [true, false].map((isLeft) =>
    rows.map((row) => row.filter(({ left }) => left < x === isLeft)).filter((row) => row.length > 0),
  );
  if (sides.some((side) => side.length < 2)) return false;
  const [left, right] = sides.map((side) => boxOf(side.flat()));
  if (left.bottom < right.top || right.bottom < left.top) return false;
  const isFilled = (side: Row[]): boolean => side.filter(isProse).length >= Math.max(2, 0.4 * side.length);
  const isIndex = (side: Row[]): boolean =>
    side.length >= LEAST_INDEX_ROWS &&
    side.filter(([{ text }]) => /^\p{L}.*[, ]\d+$/u.test(text)).length > side.length / 3;
  return sides.every((side) => isFilled(side) || isIndex(side));
}

/** Leaves out the rows at the end that stand far below the right column, such as the heading of what follows. */
function endOfColumns(rows: Row[], { x, start, end }: Columns): number {
  if (end === rows.length) return end;
  let at = start + rows.slice(start, end).findLastIndex((row) => row.some(({ left }) => left >= x)) + 1;
  while (at > start && at < end && rows[at][0].top - rows[at - 1][0].bottom < rows[at - 1][0].size) at++;
  return at;
}

function longestColumns(rows: Row[], gutters: number[]): Columns | undefined {
  let best: Columns | undefined;
  for (const x of gutters) {
    let start = 0;
    for (let end = 0; end <= rows.length; end++) {
      if (end < rows.length && !crosses(rows[end], x)) continue;
      const isLonger = end - start > (best ? best.end - best.start : 1);
      if (isLonger && areColumns(rows.slice(start, end), x)) best = { x, start, end };
      start = end + 1;
    }
  }
  return best && { ...best, end: endOfColumns(rows, best) };
}

export function inReadingOrder(pieces: Piece[], depth = 0): Row[] {
  const rows = rowsOf(pieces);
  const columns = rows.length > 1 && depth < MOST_DEPTH ? longestColumns(rows, guttersOf(pieces)) : undefined;
  if (!columns) return rows;
  const { x, start, end } = columns;
  const within = rows.slice(start, end).flat();
  const sides = [within.filter(({ left }) => left < x), within.filter(({ left }) => left >= x)];
  return [rows.slice(0, start).flat(), ...sides, rows.slice(end).flat()].flatMap((part) =>
    inReadingOrder(part, depth + 1),
  );
}
