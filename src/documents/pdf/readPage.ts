// Makes lines of a page's pieces of text. The library's blocks give the tables, and the order of columns.
import type { AnnotationRect, LayoutBlock, ParsedPage, TextItem } from '@llamaindex/liteparse-wasm';
import { type Fonts, sizeOf } from './Fonts.js';
import { commonest, isFixed, LEADER, type Line, type PdfPage, type Run } from './Line.js';
import { holds, type LinkArea, runsOf } from './links.js';
import { rowsOfTable } from './tables.js';

export interface Piece {
  item: TextItem;
  size: number;
  fixedShare: number;
  pitch: number;
  /** The index of its block. */
  block: number;
}

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}]/u;
const RAISED_DIGITS = '⁰¹²³⁴⁵⁶⁷⁸⁹';
const MOST_SPACES = 120;

const middleOf = ({ item }: Piece): number => item.y + item.height / 2;
const rightOf = ({ item }: Piece): number => item.x + item.width;
const areaOf = ({ width, height }: AnnotationRect): number => width * height;

/** The smallest block around the item, or -1. */
function blockOf(item: TextItem, blocks: LayoutBlock[]): number {
  let [best, least] = [-1, Number.POSITIVE_INFINITY];
  blocks.forEach(({ bbox, kind }, index) => {
    if (bbox && kind !== 'figure' && kind !== 'rule' && holds(bbox, item) && areaOf(bbox) < least)
      [best, least] = [index, areaOf(bbox)];
  });
  return best;
}

/** The pieces that stand at one height, from left to right. */
function rowsOf(pieces: Piece[]): Piece[][] {
  const rows: Piece[][] = [];
  let tallest: Piece | undefined;
  for (const piece of pieces.sort((a, b) => middleOf(a) - middleOf(b))) {
    const reach =
      0.5 * Math.min(Math.max(piece.size, tallest?.size ?? 0), 1.5 * Math.min(piece.size, tallest?.size ?? 0));
    if (!tallest || middleOf(piece) - middleOf(tallest) > reach) {
      rows.push([]);
      tallest = piece;
    } else if (piece.size > 1.2 * tallest.size) tallest = piece;
    rows[rows.length - 1].push(piece);
  }
  return rows.map((row) => row.sort((a, b) => a.item.x - b.item.x));
}

const isApart = (left: Piece, right: Piece): boolean =>
  left.block !== right.block && right.item.x - rightOf(left) > 0.7 * Math.min(left.size, right.size);

/** Whether blocks of prose stand side by side. The library also takes code and its comments for two columns. */
function hasColumns(pieces: Piece[], blocks: LayoutBlock[]): boolean {
  const lengths = new Map<number, number>();
  for (const piece of pieces) {
    const { text } = piece.item;
    if (!isFixed(piece) || LEADER.test(text)) lengths.set(piece.block, (lengths.get(piece.block) ?? 0) + text.length);
  }
  const boxes = [...lengths].flatMap(([block, length]) => (length >= 15 && blocks[block]?.bbox) || []);
  return boxes.some((a) => boxes.some((b) => a.x + a.width < b.x && a.y < b.y + b.height && b.y < a.y + a.height));
}

function split(row: Piece[]): Piece[][] {
  const parts: Piece[][] = [];
  row.forEach((piece, at) => {
    if (at === 0 || isApart(row[at - 1], piece)) parts.push([]);
    parts[parts.length - 1].push(piece);
  });
  return parts;
}

function spacedText(pieces: Piece[], pitch: number): string {
  let [text, right] = ['', pieces[0].item.x];
  for (const { item } of pieces) {
    for (const [at, word] of (item.words ?? [item]).entries()) {
      const spaces = Math.max(at > 0 ? 1 : 0, Math.round((word.x - right) / pitch + 0.2));
      text += ' '.repeat(Math.min(spaces, MOST_SPACES)) + word.text;
      right = word.x + word.width;
    }
  }
  return text;
}

/** Figures that are raised beside a word stay raised, so that 10² does not become 102. */
function isExponent(piece: Piece, before: Piece): boolean {
  const isRaised = piece.size < 0.85 * before.size && middleOf(piece) < middleOf(before) - 0.1 * before.size;
  return isRaised && /^\d+$/.test(piece.item.text);
}

function runsOfLine(row: Piece[], links: LinkArea[]): Run[] {
  const isReversed = row.filter(({ item }) => RIGHT_TO_LEFT.test(item.text)).length > row.length / 2;
  const pieces = isReversed ? row.toReversed() : row;
  return pieces.flatMap((piece, at) => {
    const before = pieces[at - 1];
    if (!before) return runsOf(piece.item, links);
    const gap = isReversed ? before.item.x - rightOf(piece) : piece.item.x - rightOf(before);
    const isJoined = Math.abs(gap) < 0.12 * Math.max(piece.size, before.size);
    if (isJoined && isExponent(piece, before))
      return [{ text: piece.item.text.replace(/\d/g, (digit) => RAISED_DIGITS[+digit]) }];
    return [...(isJoined ? [] : [{ text: ' ' }]), ...runsOf(piece.item, links)];
  });
}

function lineOf(pieces: Piece[], page: ParsedPage, fonts: Fonts, links: LinkArea[]): Line {
  const lengthOf = (weigh: (piece: Piece) => number): number =>
    pieces.reduce((sum, piece) => sum + piece.item.text.length * weigh(piece), 0);
  const main = commonest(pieces.map((piece) => [piece, piece.item.text.length])) as Piece;
  const length = lengthOf(() => 1);
  const pitch = main.pitch || (pieces.find((piece) => piece.pitch > 0)?.pitch ?? 0);
  const runs = runsOfLine(pieces, links);
  const text = runs.map((run) => run.text).join('');
  return {
    page: page.pageNum,
    left: pieces[0].item.x,
    right: pieces.reduce((most, piece) => Math.max(most, rightOf(piece)), 0),
    top: main.item.y,
    bottom: main.item.y + main.item.height,
    text,
    runs,
    font: main.item.fontName ?? '',
    size: main.size,
    isBold: lengthOf(({ item }) => +fonts.isBold(item)) > 0.9 * length,
    fixedShare: lengthOf(({ fixedShare }) => fixedShare) / length,
    pitch,
    spaced: pitch > 0 ? spacedText(pieces, pitch) : text,
    isMarked: page.blocks?.[main.block]?.kind === 'heading',
  };
}

export function readPage(page: ParsedPage, fonts: Fonts, links: LinkArea[]): PdfPage {
  const { blocks = [], textItems } = page;
  const byBlock = new Map<number, Piece[]>();
  for (const item of textItems) {
    item.text = item.text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
    if (item.text === '') continue;
    const { share, pitch } = fonts.fixedPart(item);
    const block = blockOf(item, blocks);
    if (!byBlock.has(block)) byBlock.set(block, []);
    byBlock.get(block)?.push({ item, size: sizeOf(item), fixedShare: share, pitch, block });
  }

  const placed: [block: number, line: Line][] = [];
  const loose: Piece[] = [];
  for (const [block, pieces] of byBlock) {
    const rows = blocks[block]?.kind === 'table' ? rowsOfTable(blocks[block], pieces) : undefined;
    const bbox = rows && blocks[block].bbox;
    if (bbox) {
      const box = { left: bbox.x, right: bbox.x + bbox.width, top: bbox.y, bottom: bbox.y + bbox.height };
      placed.push([block, { ...lineOf([pieces[0]], page, fonts, []), ...box, rows }]);
    } else for (const piece of pieces) loose.push(piece);
  }
  const upright = loose.filter(({ item }) => item.rotation === 0);
  const isInColumns = hasColumns(upright, blocks);
  let block = 0;
  for (const pieces of rowsOf(upright).flatMap((row) => (isInColumns ? split(row) : [row]))) {
    block = pieces.find((piece) => piece.block >= 0)?.block ?? block;
    placed.push([block, lineOf(pieces, page, fonts, links)]);
  }
  placed.sort(([a, first], [b, second]) => (isInColumns ? a - b : 0) || first.top - second.top);
  const turned = loose.filter(({ item }) => item.rotation !== 0).map((piece) => lineOf([piece], page, fonts, links));
  return { height: page.height, lines: [...placed.map(([, line]) => line), ...turned] };
}
