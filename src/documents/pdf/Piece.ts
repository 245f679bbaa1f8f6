import type { TextItem } from '@llamaindex/liteparse-wasm';
import type { Box } from './Line.js';

/** Some text that the library has found on one line, or a whole table. */
export interface Piece extends Box {
  item: TextItem;
  size: number;
  fixedShare: number;
  pitch: number;
  /** The library takes it for a heading. It knows the PDF's bookmarks and tags. */
  isMarked: boolean;
  rows?: string[][];
}

/** Pieces at one height, from left to right. */
export type Row = Piece[];

/** In sizes. No space between two words is so wide. */
const CELL_GAP = 1.2;

const middleOf = ({ top, bottom, rows }: Piece): number => (rows ? top : (top + bottom) / 2);

export const lengthOf = (pieces: Piece[], weigh = (_: Piece): number => 1): number =>
  pieces.reduce((sum, piece) => sum + piece.item.text.length * weigh(piece), 0);

export const fixedShareOf = (pieces: Piece[]): number =>
  lengthOf(pieces, (piece) => piece.fixedShare) / lengthOf(pieces);

export function boxOf(boxes: Box[]): Box {
  let { left, right, top, bottom } = boxes[0];
  for (const box of boxes) {
    [left, right] = [Math.min(left, box.left), Math.max(right, box.right)];
    [top, bottom] = [Math.min(top, box.top), Math.max(bottom, box.bottom)];
  }
  return { left, right, top, bottom };
}

export function rowsOf(pieces: Piece[]): Row[] {
  const rows: Row[] = [];
  let tallest: Piece | undefined;
  for (const piece of pieces.toSorted((a, b) => middleOf(a) - middleOf(b))) {
    const [small, large] = [Math.min(piece.size, tallest?.size ?? 0), Math.max(piece.size, tallest?.size ?? 0)];
    if (
      !tallest ||
      tallest.rows ||
      piece.rows ||
      middleOf(piece) - middleOf(tallest) > Math.min(large, 1.5 * small) / 2
    ) {
      rows.push([]);
      tallest = piece;
    } else if (piece.size > 1.2 * tallest.size) tallest = piece;
    rows[rows.length - 1].push(piece);
  }
  return rows.map((row) => row.sort((a, b) => a.left - b.left));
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
