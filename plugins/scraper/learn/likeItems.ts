// Every set of like elements on a page. Any of them may be the items of its list.
import { isDivider, withoutDividers } from './dividers.js';
import { BARE_TAG } from './names.js';
import { around, type Box, FRAME_WEIGHT, holds, type Outline, type Sum } from './Outline.js';
import { shareOf, sum } from './statistics.js';

/** An item's element, and the siblings after it that belong to it, as a `dd` does to its `dt`. */
export type Parts = Box[];

const MOST_PARTS = 4;
const NO_ITEM =
  /^(br|hr|img|script|style|svg|option|input|meta|link|source|button|label|b|i|em|strong|code|th|tbody|thead|select|noscript|template)$/;

export const total = (parts: Parts, key: Sum): number => parts.reduce((count, box) => count + box[key], 0);

/** Rows under other headings belong to another list. */
function headingsAbove(outline: Outline, row: Box): string {
  const table = around(row, 3).find(({ tag }) => tag === 'table');
  const [first] = table?.children.find(({ tag }) => tag === 'thead' || tag === 'tbody')?.children ?? [];
  return first?.children.length > 1 && first.children.at(-1)?.tag === 'th' ? outline.textOf(first).slice(0, 100) : '';
}

/** Boxes that share a name: all over the page, below like ancestors, and below one parent. */
function likeBoxes(outline: Outline): Box[][] {
  const sets = new Map<string, Box[]>();
  const add = (key: string, box: Box): void => {
    const set = sets.get(key);
    if (!set) sets.set(key, [box]);
    else if (!holds(set.at(-1) as Box, box)) set.push(box);
  };
  for (const box of outline.boxes) {
    if (!box.parent || NO_ITEM.test(box.tag) || (box.text === 0 && box.images === 0)) continue;
    const headings = box.tag === 'tr' ? headingsAbove(outline, box) : '';
    // What stands in a sidebar, a footer or the comments is of no list with the content.
    const region = box.weight <= FRAME_WEIGHT ? 'frame' : box.inComments ? 'comments' : 'content';
    for (const { selector, cost } of box.names) {
      if (cost < BARE_TAG) add(`${region} ${selector}${headings}`, box);
      add(`${box.path} ${selector}${headings}`, box);
      add(`${box.parent.index}>${selector}`, box);
    }
  }
  // Two boxes in unlike places only happen to share a name.
  const several = [...sets.values()].filter((set) => set.length > 2 || set[0].path === set[1]?.path);
  const distinct = new Map<string, Box[]>();
  for (const set of [...several, ...several.flatMap(rowsBefore)]) {
    distinct.set(`${set.length} ${set[0].index} ${sum(set.map(({ index }) => index))}`, set);
  }
  return [...distinct.values()];
}

/** An item of two rows may have a name only on the second. */
function rowsBefore(set: Box[]): Box[][] {
  const members = new Set(set);
  const rows = set.flatMap(({ previous }) => (previous?.tag === 'tr' && !members.has(previous) ? [previous] : []));
  return rows.length === set.length ? [rows] : [];
}

/** Where unlike siblings stand between the boxes in the same order each time, each box takes those after it. */
export function withSiblings(set: Box[]): Parts[] | undefined {
  const members = new Set(set);
  const items = set.map((box) => {
    const parts = [box];
    for (let { next } = box; next && !members.has(next) && parts.length < MOST_PARTS; next = next.next)
      parts.push(next);
    return parts;
  });
  const usual = items[(items.length - 1) >> 1];
  const isLike = (a: Box | undefined, b: Box): boolean =>
    a?.tag === b.tag && a.shape === b.shape && a.hints === b.hints;
  const isUsual = (parts: Parts): boolean => usual.every((box, index) => parts[index]?.tag === box.tag);
  const repeats = usual.slice(1).some((box) => box.tag === usual[0].tag && box.shape === usual[0].shape);
  const takesDivider = usual.slice(1).some((box) => box.tag === 'tr' && isDivider(box));
  if (total(usual.slice(1), 'text') === 0 || repeats || takesDivider || shareOf(items, isUsual) < 0.8) return undefined;
  // The box must come first in its item, or each item would take a part of the next.
  const last = usual.findLast(({ text }) => text > 0) as Box;
  if (isLike(set[0].previous, last) && !isLike(items.at(-1)?.[usual.indexOf(last)], last)) return undefined;
  // A date above several entries divides the list. In a table it does so even where each day has one so far.
  const hasMore = (parts: Parts): boolean => isLike(parts[usual.length], last);
  if (isDivider(usual[0]) && (usual[0].tag === 'tr' || items.some(hasMore))) return undefined;
  return items.map((parts) => parts.slice(0, usual.length));
}

export function likeItems(outline: Outline): Parts[][] {
  return likeBoxes(outline).flatMap((set) => {
    const joined = withSiblings(set);
    const single = withoutDividers(set).map((box) => [box]);
    return [...(single.length > 1 ? [single] : []), ...(joined ? [joined] : [])];
  });
}
