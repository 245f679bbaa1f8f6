// The library finds most tables. Here its mistakes are undone, and plain columns that it has missed are added.
import type { LayoutBlock } from '@llamaindex/liteparse-wasm';
import { LEADER } from './Line.js';
import { boxOf, cellsOf, fixedShareOf, lengthOf, type Piece, type Row, rowsOf } from './Piece.js';
import { BULLET } from './paragraphs.js';
import { runsOf, textOf } from './rowText.js';

const LEAST_ROWS = 3;
/** In sizes. */
const MOST_ROW_GAP = 2.2;
const MARKER = /^\(?(?:\d{1,3}(?:\.\d+)*|[a-z]|[ivx]+)[.)]$|^\[\w+\]$/i;
const FIGURE = /^[-+−(€$£]?\d[\d.,]* ?[%)]?$/;

const cellText = (cell: Row): string => textOf(runsOf(cell, []));
const asTable = (pieces: Piece[], rows: string[][]): Piece => ({ ...pieces[0], ...boxOf(pieces), rows });

/** Undefined unless the cells stand in columns, with nothing reaching from one into the next. */
function gridOf(rows: Row[][]): string[][] | undefined {
  const columns: { left: number; right: number }[] = [];
  for (const box of rows
    .flat()
    .map(boxOf)
    .sort((a, b) => a.left - b.left)) {
    const last = columns.at(-1);
    if (last && box.left < last.right) last.right = Math.max(last.right, box.right);
    else columns.push(box);
  }
  const grid = rows.map((cells) => {
    const texts = columns.map(() => '');
    for (const cell of cells) texts[columns.findLastIndex(({ left }) => left <= cell[0].left)] = cellText(cell);
    return texts;
  });
  return grid.every((texts, at) => texts.filter(Boolean).length === rows[at].length) ? grid : undefined;
}

/** The library may put two rows of figures into one, since a cell's text can take several lines. */
function withRowsParted(cells: string[][], pieces: Piece[]): string[][] {
  const isDouble = (text: string): boolean => text.includes(' ') && text.split(' ').every((word) => FIGURE.test(word));
  if (!cells.some((row) => row.filter(isDouble).length > 1)) return cells;
  const grid = gridOf(rowsOf(pieces).map(cellsOf));
  return grid && grid.length > cells.length ? grid : cells;
}

/** Undefined where the library has taken a box of code, a table of contents or prose for a table. */
export function tableOf({ header, rows = [] }: LayoutBlock, pieces: Piece[]): Piece | undefined {
  const cells = (header ? [header, ...rows] : rows).map((row) => row.map(({ text }) => text.trim()));
  const { left, right } = boxOf(pieces);
  const fullRows = cells.filter((row) => row.filter(Boolean).length > 1).length;
  const isCode = fixedShareOf(pieces) > (fullRows < cells.length / 2 ? 0.4 : 0.75);
  const isContents = cells.filter((row) => LEADER.test(row.join(' ')) && row.length <= 3).length > cells.length / 2;
  const spanning = pieces.filter((piece) => piece.text.length > 50 && piece.right - piece.left > 0.8 * (right - left));
  const isProse = lengthOf(spanning) > 0.2 * lengthOf(pieces);
  return fullRows === 0 || isCode || isContents || isProse ? undefined : asTable(pieces, withRowsParted(cells, pieces));
}

function mayBeTableRow(row: Row): boolean {
  const cells = cellsOf(row);
  if (cells.length < 2 || row.some(({ text }) => LEADER.test(text))) return false;
  return cells.length > 2 || !(MARKER.test(row[0].text) || BULLET.test(`${row[0].text} a`));
}

function isNextRow(above: Row, row: Row): boolean {
  const gap = (row[0].top - above[0].bottom) / row[0].size;
  return gap > -1 && gap < MOST_ROW_GAP && mayBeTableRow(above) && mayBeTableRow(row);
}

function asAlignedTable(rows: Row[]): Row[] {
  const pieces = rows.flat();
  const isCode = rows.every((row) => row[0].fixedShare > 0.7) || fixedShareOf(pieces) > 0.75;
  const grid = !isCode && gridOf(rows.map(cellsOf));
  return grid ? [[asTable(pieces, grid)]] : rows;
}

/** The library may end a table at a cell of several lines. Returns whether the row has become the table's last. */
function extend([table]: Row, row: Row): boolean {
  const { rows, left, bottom, size } = table;
  if (!rows || Math.abs(row[0].left - left) > 1 || row[0].top - bottom > size || row[0].top < bottom) return false;
  const cells = cellsOf(row);
  if (cells.length !== rows[0].length || !mayBeTableRow(row)) return false;
  rows.push(cells.map(cellText));
  table.bottom = boxOf(row).bottom;
  return true;
}

/** Makes one piece of each run of rows whose cells stand in columns. */
export function withAlignedTables(rows: Row[]): Row[] {
  const runs: Row[][] = [];
  rows.forEach((row) => {
    const above = runs.at(-1)?.at(-1);
    if (above && row.length > 1 && extend(above, row)) return;
    if (above && row.length > 1 && above.length > 1 && isNextRow(above, row)) runs[runs.length - 1].push(row);
    else runs.push([row]);
  });
  return runs.flatMap((run) => (run.length < LEAST_ROWS ? run : asAlignedTable(run)));
}
