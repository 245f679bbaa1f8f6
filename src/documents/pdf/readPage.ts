import type { LayoutBlock, ParsedPage, TextItem, VectorRect } from '@llamaindex/liteparse-wasm';
import { inReadingOrder } from './columns.js';
import { type Fonts, sizeOf } from './Fonts.js';
import type { Line, PdfPage } from './Line.js';
import { holds, type LinkArea } from './links.js';
import { boxOf, cellsOf, fixedShareOf, lengthOf, type Piece, type Row } from './Piece.js';
import { runsOf, spacedText, textOf } from './rowText.js';
import { tableOf, withAlignedTables } from './tables.js';

/** In points. */
const MOST_BULLET_SIZE = 7;

/** A browser draws its bullets, where others print them. */
function hasDrawnBullet({ left, top, bottom, size }: Piece, dots: VectorRect[]): boolean {
  return dots.some(({ x, y, height }) => x < left && x > left - 2 * size && y > top && y + height < bottom);
}

/** A heading's number does not count. */
function isSpread(row: Row, size: number): boolean {
  return cellsOf(row).some((cell, at, cells) => {
    const before = cells[at - 1];
    return (
      at > 0 && lengthOf(before) > 3 && /\p{L}/u.test(before[0].text) && cell[0].left - boxOf(before).right > 2.5 * size
    );
  });
}

const longestOf = (row: Row): Piece =>
  row.reduce((best, piece) => (piece.text.length > best.text.length ? piece : best));

function lineOf(row: Row, page: number, links: LinkArea[], dots: VectorRect[]): Line {
  const isWhole = row.length === 1;
  const main = isWhole ? row[0] : longestOf(row);
  const pitch = main.pitch || (row.find((piece) => piece.pitch > 0)?.pitch ?? 0);
  const fixedShare = fixedShareOf(row);
  const runs = runsOf(row, links);
  if (dots.length > 0 && hasDrawnBullet(row[0], dots)) runs.unshift({ text: '• ' });
  const text = textOf(runs);
  return {
    page,
    left: row[0].left,
    right: boxOf(row).right,
    top: main.top,
    bottom: main.bottom,
    text,
    runs,
    font: main.font,
    size: main.size,
    isBold: main.isBold && lengthOf(row.filter(({ isBold }) => isBold)) > 0.9 * lengthOf(row),
    isUpright: main.isUpright,
    fixedShare,
    pitch,
    spaced: fixedShare > 0.1 ? spacedText(row, pitch) : text,
    isSpread: !isWhole && isSpread(row, main.size),
    isMarked: main.isMarked,
    rows: main.rows,
  };
}

function pieceOf(item: TextItem, fonts: Fonts): Piece {
  const { share, pitch } = fonts.fixedPart(item);
  return {
    left: item.x,
    right: item.x + item.width,
    top: item.y,
    bottom: item.y + item.height,
    text: item.text.replace(/[\s\p{Cc}]{2,}|[^\S ]|\p{Cc}/gu, ' ').trim(),
    words: item.words ?? [item],
    font: item.fontName ?? '',
    isBold: fonts.isBold(item),
    isUpright: item.rotation < 5 || item.rotation > 355,
    size: sizeOf(item),
    fixedShare: share,
    pitch,
    isMarked: false,
    rows: undefined,
  };
}

const areaOf = ({ bbox }: LayoutBlock): number => (bbox ? bbox.width * bbox.height : 0);

/** A page's text, with each of the library's tables as one piece. */
function piecesOf({ textItems, blocks = [] }: ParsedPage, fonts: Fonts): Piece[] {
  const tables = new Map<LayoutBlock | undefined, Piece[]>(
    blocks.filter(({ kind }) => kind === 'table').map((block) => [block, []]),
  );
  // A table's box may reach around other blocks.
  const smallestFirst = blocks
    .filter(({ kind }) => kind === 'heading' || (tables.size > 0 && kind !== 'figure' && kind !== 'rule'))
    .sort((a, b) => areaOf(a) - areaOf(b));
  const loose: Piece[] = [];
  textItems.forEach((item) => {
    const piece = pieceOf(item, fonts);
    const block = smallestFirst.find(({ bbox }) => bbox && holds(bbox, item));
    piece.isMarked = block?.kind === 'heading';
    if (piece.text !== '') (tables.get(block) ?? loose).push(piece);
  });
  return loose.concat(
    [...tables].flatMap(([block, pieces]) => (block && pieces.length > 0 && tableOf(block, pieces)) || pieces),
  );
}

/** Text that is turned, such as the label of an axis, comes last. */
export function readPage(page: ParsedPage, fonts: Fonts, links: LinkArea[]): PdfPage {
  const pieces = piecesOf(page, fonts);
  const isInFlow = ({ isUpright, rows }: Piece): boolean => isUpright || rows !== undefined;
  const rows = withAlignedTables(inReadingOrder(pieces.filter(isInFlow)));
  const turned = pieces.filter((piece) => !isInFlow(piece)).map((piece) => [piece]);
  const dots = (page.vectorGraphics?.shapes ?? [])
    .map(({ bbox }) => bbox)
    .filter(({ width, height }) => width > 1.5 && width < MOST_BULLET_SIZE && Math.abs(width - height) < 0.5);
  return {
    height: page.height,
    lines: [...rows, ...turned].map((row) => lineOf(row, page.pageNum, links, dots)),
  };
}
