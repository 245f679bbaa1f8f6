// TeX's text fonts have no underscore, so it draws one. Unread, that makes three words of `der_len_max`.
import type { LayoutCell, ParsedPage, TextItem, WordBox } from '@llamaindex/liteparse-wasm';
import { sizeOf } from './Fonts.js';
import { holds } from './links.js';

/** In points. */
const MOST_WIDTH = 16;
/** In sizes. A space is wider. */
const MOST_GAP = 0.16;
/** A page with more short strokes is a drawing. */
const MOST_STROKES = 2000;

const gapBetween = (left: WordBox, right: WordBox): number => right.x - left.x - left.width;

function strokesOf({ vectorGraphics }: ParsedPage): WordBox[] {
  return (vectorGraphics?.lines ?? [])
    .filter(({ x1, y1, x2, y2 }) => Math.abs(y1 - y2) < 0.1 && Math.abs(x2 - x1) < MOST_WIDTH)
    .map(({ x1, x2, y1 }) => ({ text: '_', x: Math.min(x1, x2), y: y1, width: Math.abs(x2 - x1), height: 0 }));
}

/** It lies on the baseline, which the bar of a fraction does not, and under no word. */
function isUnderscoreOf(item: TextItem, stroke: WordBox): boolean {
  const lift = item.y + item.height - stroke.y;
  if (lift < -2 || lift > item.height / 2) return false;
  const size = sizeOf(item);
  if (lift > 0.33 * size || stroke.width < 0.2 * size || stroke.width > 0.7 * size) return false;
  const distance = (box: WordBox): number => Math.max(gapBetween(box, stroke), gapBetween(stroke, box)) / size;
  return distance(item) < 0.7 && (item.words ?? [item]).every((word) => distance(word) > -0.15);
}

/** Returns the strokes that touch none of the item's words. */
function insert(item: TextItem, strokes: WordBox[]): WordBox[] {
  const reach = MOST_GAP * sizeOf(item);
  const groups: WordBox[][] = [];
  for (const box of strokes.concat(item.words ?? item).sort((a, b) => a.x - b.x)) {
    const last = groups.at(-1)?.at(-1);
    if (last && (last.height === 0 || box.height === 0) && gapBetween(last, box) < reach) groups.at(-1)?.push(box);
    else groups.push([box]);
  }
  const isWord = (group: WordBox[]): boolean => group.some(({ height }) => height > 0);
  const words = groups.filter(isWord).map((group): WordBox => {
    const { y, height } = group.find((box) => box.height > 0) as WordBox;
    const { x, width } = group[group.length - 1];
    return { text: group.map(({ text }) => text).join(''), x: group[0].x, y, width: x + width - group[0].x, height };
  });
  const { x, width } = words[words.length - 1];
  const text = words.map((word) => word.text).join(' ');
  Object.assign(item, { text, words, x: words[0].x, width: x + width - words[0].x });
  return groups.filter((group) => !isWord(group)).flat();
}

/** Writes the page's drawn underscores into its text and its tables' cells. */
export function readUnderscores(page: ParsedPage): void {
  let strokes = strokesOf(page);
  if (strokes.length === 0 || strokes.length > MOST_STROKES) return;
  const cells = (page.blocks ?? []).flatMap(({ header = [], rows = [] }): LayoutCell[] => header.concat(rows.flat()));
  for (const item of page.textItems) {
    const own = item.rotation === 0 && item.words?.length ? strokes.filter((each) => isUnderscoreOf(item, each)) : [];
    if (own.length === 0) continue;
    const before = item.text;
    const left = insert(item, own);
    strokes = strokes.filter((stroke) => !own.includes(stroke) || left.includes(stroke));
    const cell = cells.find(({ bbox }) => bbox && holds(bbox, item));
    if (cell) cell.text = cell.text.replace(before, () => item.text);
  }
}
