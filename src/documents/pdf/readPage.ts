import type { ParsedPage, TextItem, VectorRect } from '@llamaindex/liteparse-wasm';
import { inReadingOrder } from './columns.js';
import { type Fonts, sizeOf } from './Fonts.js';
import type { Line, PdfPage } from './Line.js';
import { holds, type LinkArea } from './links.js';
import { boxOf, cellsOf, fixedShareOf, lengthOf, type Piece, type Row } from './Piece.js';
import { runsOf, spacedText, textOf } from './rowText.js';
import { tableOf, withAlignedTables } from './tables.js';

/** In points. */
const MOST_BULLET_SIZE = 7;

const isUpright = ({ rotation }: TextItem): boolean => Math.abs(((rotation + 180) % 360) - 180) < 5;

/** A browser draws its bullets, where others print them. */
function hasDrawnBullet({ left, top, bottom, size }: Piece, dots: VectorRect[]): boolean {
  return dots.some(({ x, y, height }) => x < left && x > left - 2 * size && y > top && y + height < bottom);
}

function lineOf(row: Row, page: number, fonts: Fonts, links: LinkArea[], dots: VectorRect[]): Line {
  const main = row.reduce((best, piece) => (piece.item.text.length > best.item.text.length ? piece : best));
  const pitch = main.pitch || (row.find((piece) => piece.pitch > 0)?.pitch ?? 0);
  const runs = runsOf(row, links);
  if (hasDrawnBullet(row[0], dots)) runs.unshift({ text: '• ' });
  const text = textOf(runs);
  const { left, right } = boxOf(row);
  const cells = row.length > 1 ? cellsOf(row) : [];
  return {
    page,
    left,
    right,
    top: main.top,
    bottom: main.bottom,
    text,
    runs,
    font: main.item.fontName ?? '',
    size: main.size,
    isBold: lengthOf(row, ({ item }) => +fonts.isBold(item)) > 0.9 * lengthOf(row),
    fixedShare: fixedShareOf(row),
    pitch,
    spaced: pitch > 0 ? spacedText(row, pitch) : text,
    isSpread: cells.some(
      (cell, at) =>
        at > 0 &&
        lengthOf(cells[at - 1]) > 3 &&
        /\p{L}/u.test(cells[at - 1][0].item.text) &&
        cell[0].left - boxOf(cells[at - 1]).right > 2.5 * main.size,
    ),
    isMarked: main.isMarked,
    rows: main.rows,
  };
}

/** A page's text, with each of the library's tables as one piece. */
function piecesOf({ textItems, blocks = [] }: ParsedPage, fonts: Fonts): Piece[] {
  const areaOf = ({ bbox }: (typeof blocks)[number]): number => (bbox ? bbox.width * bbox.height : 0);
  const smallestFirst = blocks
    .filter(({ kind }) => kind !== 'figure' && kind !== 'rule')
    .sort((a, b) => areaOf(a) - areaOf(b));
  const telling = smallestFirst.some(({ kind }) => kind === 'table')
    ? smallestFirst
    : smallestFirst.filter(({ kind }) => kind === 'heading');
  const inTables = new Map(
    blocks.filter(({ kind }) => kind === 'table').map((block): [typeof block, Piece[]] => [block, []]),
  );
  const loose: Piece[] = [];
  for (const item of textItems) {
    item.text = item.text.replace(/[\s\p{Cc}]{2,}|[^\S ]|\p{Cc}/gu, ' ').trim();
    if (item.text === '') continue;
    const { share: fixedShare, pitch } = fonts.fixedPart(item);
    const block = telling.find(({ bbox }) => bbox && holds(bbox, item));
    const { x: left, y: top, width, height } = item;
    const piece = {
      left,
      top,
      right: left + width,
      bottom: top + height,
      item,
      size: sizeOf(item),
      fixedShare,
      pitch,
      isMarked: block?.kind === 'heading',
    };
    ((block && inTables.get(block)) ?? loose).push(piece);
  }
  return loose.concat(
    [...inTables].flatMap(([block, pieces]) => (pieces.length > 0 && tableOf(block, pieces)) || pieces),
  );
}

/** Text that is turned, such as the label of an axis, comes last. */
export function readPage(page: ParsedPage, fonts: Fonts, links: LinkArea[]): PdfPage {
  const pieces = piecesOf(page, fonts);
  const isInFlow = ({ item, rows }: Piece): boolean => rows !== undefined || isUpright(item);
  const rows = withAlignedTables(inReadingOrder(pieces.filter(isInFlow)));
  const turned = pieces.filter((piece) => !isInFlow(piece)).map((piece) => [piece]);
  const dots = (page.vectorGraphics?.shapes ?? [])
    .map(({ bbox }) => bbox)
    .filter(({ width, height }) => width > 1.5 && width < MOST_BULLET_SIZE && Math.abs(width - height) < 0.5);
  return {
    height: page.height,
    lines: [...rows, ...turned].map((row) => lineOf(row, page.pageNum, fonts, links, dots)),
  };
}
