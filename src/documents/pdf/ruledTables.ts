// The library misses a browser's ruled table if its cells are narrow, and joins two that follow each other.
import type { LayoutBlock, ParsedPage, VectorLine } from '@llamaindex/liteparse-wasm';
import { holds } from './links.js';

/** In points: rules that lie closer are one. */
const REACH = 3;
/** A page with more is a drawing. */
const MOST_RULES = 5000;

interface Rule {
  at: number;
  start: number;
  end: number;
}

const ruleOf = (at: number, a: number, b: number): Rule => ({ at, start: Math.min(a, b), end: Math.max(a, b) });

const placesOf = (rules: Rule[]): number[] =>
  rules
    .map(({ at }) => at)
    .sort((a, b) => a - b)
    .filter((at, index, all) => index === 0 || at - all[index - 1] > REACH);

/** The upright rules, grouped by the stretches of the page's height that they cover. */
function bandsOf(lines: VectorLine[]): Rule[][] {
  const upright = lines.filter(({ x1, x2, y1, y2 }) => Math.abs(x1 - x2) < 0.1 && Math.abs(y1 - y2) > REACH);
  const bands: Rule[][] = [];
  let end = Number.NEGATIVE_INFINITY;
  for (const rule of upright.map(({ x1, y1, y2 }) => ruleOf(x1, y1, y2)).sort((a, b) => a.start - b.start)) {
    if (rule.start > end + REACH) bands.push([]);
    bands[bands.length - 1].push(rule);
    end = Math.max(end, rule.end);
  }
  return bands;
}

/** Undefined unless every cell has all four rules. */
function tableIn({ textItems }: ParsedPage, upright: Rule[], level: Rule[]): LayoutBlock | undefined {
  const bottom = Math.max(...upright.map(({ end }) => end));
  const xs = placesOf(upright);
  // A link's underline does not.
  const meetsUpright = (x: number): boolean => xs.some((other) => Math.abs(other - x) < REACH);
  const across = level.filter(
    ({ at, start, end }) =>
      at > upright[0].start - REACH && at < bottom + REACH && meetsUpright(start) && meetsUpright(end),
  );
  const ys = placesOf(across);
  const isWhole = (rules: Rule[], places: number[], others: number[]): boolean =>
    places.every((place) => {
      const own = rules.filter(({ at }) => Math.abs(at - place) <= REACH);
      const middles = others.slice(1).map((other, index) => (other + others[index]) / 2);
      return middles.every((middle) => own.some(({ start, end }) => start < middle && end > middle));
    });
  if (xs.length < 3 || ys.length < 3 || !isWhole(upright, xs, ys) || !isWhole(across, ys, xs)) return undefined;
  const bbox = { x: xs[0], y: ys[0], width: xs[xs.length - 1] - xs[0], height: ys[ys.length - 1] - ys[0] };
  const rows = ys.slice(1).map(() => xs.slice(1).map(() => ({ text: '' })));
  for (const word of textItems.flatMap((item) => item.words ?? [item])) {
    const row = rows[ys.findLastIndex((y) => y < word.y + word.height / 2)];
    const cell = row?.[xs.findLastIndex((x) => x < word.x + word.width / 2)];
    if (cell) cell.text += ` ${word.text}`;
  }
  return { kind: 'table', bold: false, italic: false, rows, bbox };
}

/** Puts each table that is ruled throughout in the place of the library's blocks there. */
export function readRuledTables(page: ParsedPage): void {
  const lines = page.vectorGraphics?.lines ?? [];
  if (lines.length > MOST_RULES) return;
  const level = lines
    .filter(({ x1, x2, y1, y2 }) => Math.abs(y1 - y2) < 0.1 && Math.abs(x1 - x2) > REACH)
    .map(({ x1, x2, y1 }) => ruleOf(y1, x1, x2));
  const tables = bandsOf(lines).flatMap((band) => tableIn(page, band, level) ?? []);
  const isCovered = ({ bbox }: LayoutBlock): boolean =>
    tables.some((table) => bbox && table.bbox && (holds(table.bbox, bbox) || holds(bbox, table.bbox)));
  page.blocks = page.blocks?.filter((block) => !isCovered(block)).concat(tables);
}
