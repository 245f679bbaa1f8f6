import type { WordBox } from '@llamaindex/liteparse-wasm';
import type { Box } from './Line.js';

/** Some text that the library has found on one line, or a whole table. */
export interface Piece extends Box {
  text: string;
  words: WordBox[];
  font: string;
  isBold: boolean;
  isUpright: boolean;
  size: number;
  fixedShare: number;
  pitch: number;
  /** The library takes it for a heading. It knows the PDF's bookmarks and tags. */
  isMarked: boolean;
  rows: string[][] | undefined;
}

/** Pieces at one height, from left to right. */
export type Row = Piece[];

/** In sizes. No space between two words is so wide. */
const CELL_GAP = 1.2;

const middleOf = ({ top, bottom, rows }: Piece): number => (rows ? top : (top + bottom) / 2);

export function lengthOf(pieces: Piece[]): number {
  let length = 0;
  for (let at = 0; at < pieces.length; at++) length += pieces[at].text.length;
  return length;
}

export function fixedShareOf(pieces: Piece[]): number {
  let fixed = 0;
  for (let at = 0; at < pieces.length; at++) fixed += pieces[at].text.length * pieces[at].fixedShare;
  return fixed / lengthOf(pieces);
}

export function boxOf(boxes: Box[]): Box {
  let { left, right, top, bottom } = boxes[0];
  for (let at = 1; at < boxes.length; at++) {
    const box = boxes[at];
    left = Math.min(left, box.left);
    right = Math.max(right, box.right);
    top = Math.min(top, box.top);
    bottom = Math.max(bottom, box.bottom);
  }
  return { left, right, top, bottom };
}

function isBelow(piece: Piece, other: Piece): boolean {
  const reach = Math.min(Math.max(piece.size, other.size), 1.5 * Math.min(piece.size, other.size)) / 2;
  return piece.rows !== undefined || other.rows !== undefined || middleOf(piece) - middleOf(other) > reach;
}

export function rowsOf(pieces: Piece[]): Row[] {
  const rows: Row[] = [];
  let tallest: Piece | undefined;
  pieces
    .toSorted((a, b) => middleOf(a) - middleOf(b))
    .forEach((piece) => {
      const isFirst = !tallest || isBelow(piece, tallest);
      if (isFirst || piece.size > 1.2 * (tallest as Piece).size) tallest = piece;
      if (isFirst) rows.push([piece]);
      else rows[rows.length - 1].push(piece);
    });
  return rows.map((row) => (row.length > 1 ? row.sort((a, b) => a.left - b.left) : row));
}

/** The parts of a row between its wide gaps. */
export function cellsOf(row: Row): Row[] {
  const cells: Row[] = [];
  row.forEach((piece, at) => {
    if (at === 0 || piece.left - row[at - 1].right > CELL_GAP * piece.size) cells.push([]);
    cells[cells.length - 1].push(piece);
  });
  return cells;
}
