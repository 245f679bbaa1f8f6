// How much a set of like elements looks like the page's list of items, or its thread of posts.
import { likeItems, type Parts, total, withSiblings } from './likeItems.js';
import { around, type Box, DATE_LIKE, holds, isHeading, isPerson, type Outline, overlap, type Sum } from './Outline.js';
import { isTitle, ownLinks } from './ownLinks.js';
import { commonAncestor } from './selectors.js';
import { mean, shareOf, spread, sum, variety } from './statistics.js';

export interface Group {
  items: Parts[];
  /** Each item's link to its own page. */
  links: (Box | undefined)[];
  isThread: boolean;
  score: number;
  /** Selectors to try for the items, where their names do not tell them from others. */
  selectors?: string[];
}

type Judged = Omit<Group, 'links'>;

const MOST_JUDGED = 60;
const MOST_GROUPS = 4;
/** Below this score, like elements are a menu or a layout, unless the page has little else. */
const LEAST_SCORE = 7;
/** Like elements that lead nowhere may be an article's sections, however many there are. */
const MOST_UNLINKED = 12;

export const firsts = ({ items }: Judged): Box[] => items.map(([box]) => box);
export const textIn = ({ items }: Judged): number => sum(items.map((parts) => total(parts, 'text')));
export const shareWith = (items: Parts[], key: Sum): number => shareOf(items, (parts) => total(parts, key) > 0);
const proseIn = (parts: Parts): number => total(parts, 'text') - total(parts, 'linkText');

function bitCount(bits: number): number {
  let count = 0;
  for (let rest = bits; rest !== 0; rest &= rest - 1) count++;
  return count;
}

/** From 0 to 1: how far each item has the kinds of element that the next has, and one that is far away. */
function likeness(items: Parts[]): number {
  const shapes = items.map((parts) => parts.reduce((shape, box) => shape | box.shape, 1 << 31));
  const alike = (step: number): number[] =>
    shapes.slice(step).map((shape, index) => bitCount(shape & shapes[index]) / bitCount(shape | shapes[index]));
  return mean([...alike(1), ...alike(items.length >> 1)]);
}

/** The share of the boxes that stand as the commonest of them does, judged by the tags around it. */
export function steadiness(boxes: (Box | undefined)[], items: Parts[]): number {
  const counts = new Map<string, number>();
  boxes.forEach((box, index) => {
    if (!box) return;
    const way = around(box, 4)
      .filter((above) => above.index > items[index][0].index)
      .map(({ tag }) => tag)
      .join();
    counts.set(way, (counts.get(way) ?? 0) + 1);
  });
  return Math.max(0, ...counts.values()) / boxes.length;
}

/** From 0 to 1: how far the items are of one size. The parts of a layout are not. */
function evenness(items: Parts[]): number {
  const sizes = items.map((parts) => total(parts, 'text')).sort((a, b) => a - b);
  const ofFew = items.length > 3 ? 1 : (3 * sizes[0] + 60) / (sizes.at(-1) as number);
  return Math.min(1, (2 * sizes[sizes.length >> 1] + 20) / (mean(sizes) + 20), ofFew);
}

/** Whether the items stand in two places, and those of each lead into another folder, as books and films would. */
function areTwoLists(items: Parts[], links: (Box | undefined)[]): boolean {
  const folders = links.map((link) => /\/\/[^/]+\/(?:[^/?\d]+\/)?/.exec(link?.href ?? '')?.[0]);
  const turn = folders.findIndex((folder) => folder !== folders[0]);
  if (turn < 2 || turn > items.length - 2 || folders.slice(turn).some((folder) => folder !== folders[turn]))
    return false;
  const boxes = items.map(([box]) => box);
  return !overlap(commonAncestor(boxes.slice(0, turn)), commonAncestor(boxes.slice(turn)));
}

/** Whether rows of two kinds take turns, so that two of them make one item. */
function alternate(all: Parts[]): boolean {
  const kinds = all.slice(0, 12).map(([{ shape, hints }]) => [shape, hints]);
  const takesTurns = (part: number): boolean =>
    kinds[0][part] !== kinds[1][part] && shareOf(kinds, (kind, index) => kind[part] === kinds[index % 2][part]) > 0.8;
  return all.length > 3 && all[0][0].tag === 'tr' && takesTurns(0) && takesTurns(1);
}

/** Whether the link is one of a row of links within the item, which then is a list itself. */
function isInRow(link: Box, item: Box): boolean {
  const isLike = (a: Box | undefined, b: Box): boolean =>
    a !== undefined && a.tag === b.tag && a.hints === b.hints && a.shape === b.shape && a.linkText > 0;
  return around(link, 5).some(
    (box) =>
      box.index > item.index &&
      box.parent !== item &&
      box.tag !== 'td' &&
      [box.previous, box.previous?.previous, box.next, box.next?.next].filter((other) => isLike(other, box)).length >=
        2,
  );
}

function itemValue(parts: Parts, link: Box | undefined): number {
  const [box] = parts;
  const text = total(parts, 'text');
  const has = (key: Sum): number => Math.min(total(parts, key), 1);
  const marks = 5 * has('images') + 4 * has('headings') + 6 * has('moneySigns') + 4 * has('dates');
  const value = Math.sqrt(Math.min(text, 250)) + marks;
  const cells = box.tag === 'tr' ? box.children.length : 0;
  if (cells > 1) return value + Math.min(cells, 5);
  // A paragraph is no item, unless it begins with its link.
  const isProse = (box.tag === 'p' || box.ownText > text / 2) && text > 80 && link?.offset !== box.offset;
  if (isProse || text === 0) return value * 0.15;
  if (link && isInRow(link, box)) return value * 0.3;
  if (!link) return value * (sum(parts.map(({ index, end }) => end - index)) < 3 ? 0.15 : 0.55);
  return proseIn(parts) === 0 && marks === 0 ? value * Math.min(0.6, 0.2 + text / 100) : value;
}

function postValue(parts: Parts): number {
  const value = Math.sqrt(Math.min(proseIn(parts), 1500)) + (total(parts, 'people') > 0 ? 8 : 0);
  return total(parts, 'dates') > 0 ? value : value / 3;
}

/** The text of a link that is an item's title, and not its writer, its time or an address that it quotes. */
function titleOf(outline: Outline, link: Box | undefined): string | undefined {
  if (!link || /#./.test(link.href as string) || around(link, 3).some((box) => isPerson(box) && box.text < 60))
    return undefined;
  const text = outline.textOf(link);
  const isOther =
    (text.length < 32 && DATE_LIKE.test(text)) || /^(http|www)/.test(text) || (link.parent as Box).ownText > 30;
  return !isOther && (isTitle(link) || text.length > 12) ? text : undefined;
}

function areTitled(outline: Outline, items: Parts[], links: (Box | undefined)[]): boolean {
  const titles = links.map((link) => titleOf(outline, link));
  const titled = links.map((link, index) => (titles[index] === undefined ? undefined : link));
  return new Set(titles).size > items.length * 0.6 && steadiness(titled, items) > 0.5;
}

/** Posts have a writer and a time, and no title of their own that leads to another page. */
function isThread(outline: Outline, items: Parts[], links: (Box | undefined)[]): boolean {
  const [[first]] = items;
  const isSigned = shareWith(items, 'people') >= 0.6;
  const isNamedSo =
    shareOf(items, ([box]) =>
      around(box, 2).some(({ hints }) => /\b(post|comment|reply|answer)|message|msg/.test(hints)),
    ) >= 0.6;
  const dates = items.map(
    (parts) => parts.flatMap((box) => (box.dates > 0 && proseIn(parts) > 0 ? (box.dated ?? box) : []))[0],
  );
  const isSteady = steadiness(dates, items) >= (items.length < 4 ? 0.9 : 0.55) && likeness(items) >= 0.45;
  if (!isSteady && !(isSigned && isNamedSo && likeness(items) > 0.6)) return false;
  if (areTitled(outline, items, links) || (shareWith(items, 'moneySigns') > 0.7 && !(isSigned && isNamedSo)))
    return false;
  const prose = mean(items.map(proseIn));
  if (first.tag === 'tr' && first.children.length > 2) return isSigned && prose > 150;
  return isSigned || isNamedSo ? prose > 25 : prose > 200 && shareWith(items, 'headings') < 0.5;
}

function judge(outline: Outline, all: Parts[]): Judged {
  const items = spread(all, MOST_JUDGED);
  const links = ownLinks(outline, items);
  const thread = isThread(outline, items, links);
  const value = mean(
    items.map((parts, index) => (thread ? postValue(parts) : itemValue(parts, links[index])) * parts[0].weight),
  );
  const distinct =
    all.length *
    variety(
      items.map(
        (parts, index) => links[index]?.href ?? `${total(parts, 'text')} ${outline.textOf(parts[0]).slice(0, 80)}`,
      ),
    );
  const mayBeSections =
    !thread && items[0][0].tag !== 'tr' && shareOf(links, Boolean) < 0.7 && shareWith(items, 'moneySigns') < 0.7;
  const count = mayBeSections ? Math.min(distinct, MOST_UNLINKED + Math.log2(distinct)) : distinct;
  const form = thread
    ? likeness(items) ** 0.5 * (Math.abs(shareWith(items, 'people') - 0.5) < 0.15 ? 0.5 : 1)
    : likeness(items) ** 1.5 * evenness(items) * (areTwoLists(items, links) || alternate(all) ? 0.4 : 1);
  const linking =
    mayBeSections || thread || items[0][0].tag === 'tr'
      ? 1
      : 0.4 + 0.6 * Math.max(steadiness(links, items), shareWith(items, 'moneySigns'));
  const { heading } = outline;
  const holdsHeading = heading?.linkText === 0 && !thread && all.some(([box]) => holds(box, heading));
  const precedesHeading = heading && (all.at(-1) as Parts)[0].index < heading.index;
  const place = holdsHeading ? 0.2 : precedesHeading ? 0.4 : 1;
  return { items: all, isThread: thread, score: value * (count - 0.8) ** 0.7 * form * linking * place || 0 };
}

export function groupOf(outline: Outline, set: Box[]): Group {
  const group = judge(outline, withSiblings(set) ?? set.map((box) => [box]));
  return { ...group, links: ownLinks(outline, group.items) };
}

/** Whether most items of `inner` lie in those of `outer`. Both are in document order. */
function liesIn(inner: Judged, outer: Judged): boolean {
  let at = 0;
  const inside = inner.items.filter(([box]) => {
    while (at < outer.items.length && (outer.items[at].at(-1) as Box).end <= box.index) at++;
    return at < outer.items.length && outer.items[at][0].index <= box.index;
  });
  return inside.length * 2 >= inner.items.length;
}

/** A part of each item may score as the whole does, and so may a product's variants or the remarks under a post. */
function wholeOf(outline: Outline, group: Judged, judged: Judged[]): Judged {
  const size = (each: Judged): number =>
    textIn(each) + sum(each.items.map((parts) => total(parts, 'images'))) - each.items[0].length / 10;
  const isUnsigned = group.isThread && shareWith(group.items, 'people') < 0.6;
  const elementsIn = ({ items }: Judged): number => sum(items.flat().map(({ index, end }) => end - index));
  const isWhole = (other: Judged): boolean => {
    const share = other.score / group.score;
    if (other.items.length === group.items.length) {
      if (other.isThread === group.isThread) return share > 0.75;
      // Under a title that leads to its own page, a signed text is a teaser and no post.
      const links = ownLinks(outline, other.items);
      const areHeaded = group.isThread && shareOf(links, (link) => around(link, 2).some(isHeading)) > 0.8;
      return (isUnsigned || areHeaded) && areTitled(outline, other.items, links);
    }
    if (other.items.length <= 2) return false;
    if (other.isThread) return share > 0.4 && textIn(other) > textIn(group) * 2;
    return share > 0.55 && elementsIn(other) > elementsIn(group) * 3 && likeness(other.items) > 0.75;
  };
  return judged
    .filter((other) => isWhole(other) && liesIn(group, other))
    .reduce((a, b) => (size(b) > size(a) ? b : a), group);
}

/** The best few groups, of which none lies in another. */
export function findGroups(outline: Outline): Group[] {
  const judged = likeItems(outline)
    .map((items) => judge(outline, items))
    .sort((a, b) => b.score - a.score)
    .slice(0, 200);
  const content = sum(outline.boxes.map((box) => (box.weight === 1 && box !== outline.heading ? box.ownText : 0)));
  const isAll = (group: Judged): boolean => {
    const isProse =
      group.items.some(([{ tag }]) => tag === 'p') && shareOf(group.items, ([box]) => box.linkText > 0) < 0.8;
    const trailing = sum(
      firsts(group).map(({ tag, parent }) =>
        tag === 'a' && parent?.tag === 'pre' ? parent.ownText / group.items.length : 0,
      ),
    );
    return (
      group.items.length > 2 && group.items[0][0].weight === 1 && !isProse && textIn(group) + trailing > content * 0.6
    );
  };
  const best: Group[] = [];
  for (const group of judged.filter((each) => each.score >= LEAST_SCORE || (each.score > 1 && isAll(each)))) {
    if (best.length === MOST_GROUPS || best.some((other) => liesIn(group, other) || liesIn(other, group))) continue;
    const whole = wholeOf(outline, group, judged);
    best.push({ ...whole, score: group.score, links: ownLinks(outline, whole.items) });
  }
  return best;
}
