import type { LayoutBlock } from '@llamaindex/liteparse-wasm';
import { LEADER } from './Line.js';
import type { Piece } from './readPage.js';

/** A table's texts. Undefined where the library has taken a box of code, a table of contents or prose for a table. */
export function rowsOfTable({ header, rows = [], bbox }: LayoutBlock, pieces: Piece[]): string[][] | undefined {
  const cells = (header ? [header, ...rows] : rows).map((row) => row.map(({ text }) => text.trim()));
  const shareOf = (weigh: (piece: Piece) => number): number =>
    pieces.reduce((sum, piece) => sum + piece.item.text.length * weigh(piece), 0) /
    pieces.reduce((sum, { item }) => sum + item.text.length, 0);
  const fullRows = cells.filter((row) => row.filter(Boolean).length > 1).length;
  const isCode = shareOf(({ fixedShare }) => fixedShare) > (fullRows < cells.length / 2 ? 0.4 : 0.75);
  const isContents = cells.filter((row) => LEADER.test(row.join(' ')) && row.length <= 3).length > cells.length / 2;
  const isProse = shareOf(({ item }) => +(item.text.length > 50 && item.width > 0.8 * (bbox?.width ?? 0))) > 0.5;
  return fullRows === 0 || isCode || isContents || isProse ? undefined : cells;
}
