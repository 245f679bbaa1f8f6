// The sets of like elements on a page, and how much each looks like its list of items or its thread of posts.
import { BARE_TAG } from './names.js';
import { around, type Box, DATE_LIKE, holds, isHeading, isPerson, type Outline } from './Outline.js';

/** An item's element, and the siblings after it that belong to it, as a `dd` does to its `dt`. */
export type Parts = Box[];

export interface Group {
  items: Parts[];
  /** Each item's link to its own page. */
  links: (Box | undefined)[];
  isThread: boolean;
  score: number;
}

const MOST_LINKS = 25;
const MOST_PARTS = 4;
const MOST_JUDGED = 60;
const NO_ITEM =
  /^(br|hr|img|script|style|svg|option|input|meta|link|source|button|label|b|i|em|strong|code|th|tbody|thead|select|noscript|template)$/;
const ACTS = /add.?to.?(cart|basket)|wishlist|compare|\b(vote|share|reply|quote|login)\b/i;

export const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);
export const mean = (values: number[]): number => sum(values) / (values.length || 1);
export const shareOf = <T>(values: T[], test: (value: T, index: number) => unknown): number =>
  values.filter(test).length / (values.length || 1);
export const total = (
  parts: Parts,
  key: 'text' | 'linkText' | 'images' | 'headings' | 'signs' | 'dates' | 'people' | 'controls',
): number => parts.reduce((count, box) => count + box[key], 0);
export const pageOf = (href: string): string => href.split('#')[0];

/** At most `count` of the values, spread evenly. */
export function spread<T>(values: T[], count: number): T[] {
  if (values.length <= count) return values;
  return Array.from({ length: count }, (_, index) => values[Math.round((index * (values.length - 1)) / (count - 1))]);
}

function addTo<K>(sets: Map<K, Box[]>, key: K, box: Box): void {
  const set = sets.get(key);
  if (!set) sets.set(key, [box]);
  else if (!holds(set.at(-1) as Box, box)) set.push(box);
}

/** Boxes that share a name: all over the page, below like ancestors, and below one parent. */
function likeBoxes({ boxes }: Outline): Box[][] {
  const sets = new Map<string, Box[]>();
  for (const box of boxes) {
    if (!box.parent || NO_ITEM.test(box.tag) || (box.text === 0 && box.images === 0)) continue;
    for (const { selector, cost } of box.names) {
      if (cost < BARE_TAG) addTo(sets, selector, box);
      addTo(sets, `${box.path} ${selector}`, box);
      addTo(sets, `${box.parent.index}>${selector}`, box);
    }
  }
  const distinct = new Map<string, Box[]>();
  for (const set of sets.values()) {
    if (set.length > 1) distinct.set(`${set.length} ${set[0].index} ${sum(set.map(({ index }) => index))}`, set);
  }
  return [...distinct.values()];
}

/** Where unlike siblings stand between the boxes in the same order each time, each box takes those after it. */
function withSiblings(outline: Outline, set: Box[]): Parts[] | undefined {
  const members = new Set(set);
  const items = set.map((box) => {
    const parts = [box];
    for (
      let next = outline.boxes[box.end];
      next && next.parent === box.parent && !members.has(next) && parts.length <= MOST_PARTS;
      next = outline.boxes[next.end]
    )
      parts.push(next);
    return parts;
  });
  const usual = items[Math.floor((items.length - 1) / 2)].slice(0, MOST_PARTS);
  const isAlike = (parts: Parts): boolean => usual.every((box, index) => parts[index]?.tag === box.tag);
  const repeats = usual.slice(1).some((box) => box.tag === usual[0].tag && box.shape === usual[0].shape);
  if (total(usual.slice(1), 'text') === 0 || repeats || shareOf(items, isAlike) < 0.8) return undefined;
  // The box must come first among its siblings, or each item would take a part of the next.
  const before = set[0].parent?.children.findLast(({ index, text }) => index < set[0].index && text > 0);
  const last = usual.findLast(({ text }) => text > 0) as Box;
  if (
    before?.tag === last.tag &&
    before.shape === last.shape &&
    before.hints === last.hints &&
    !isAlike(items.at(-1) as Parts)
  )
    return undefined;
  return items.map((parts) => parts.slice(0, usual.length));
}

function linksIn({ links }: Outline, parts: Parts): Box[] {
  const first = parts[0].firstLink;
  return links.slice(first, Math.min((parts.at(-1) as Box).endLink, first + MOST_LINKS));
}

const isTitle = (link: Box): boolean =>
  link.headings > 0 ||
  around(link, 3).some((box) => isHeading(box) || /\b(title|name|headline|subject)\b/.test(box.hints));

/** An item's own page is the one that its title and its picture lead to, and that the other items do not link to. */
export function ownLinks(outline: Outline, items: Parts[]): (Box | undefined)[] {
  const all = items.map((parts) => linksIn(outline, parts));
  const counts = new Map<string, number>();
  for (const links of all) {
    for (const page of new Set(links.map(({ href }) => pageOf(href as string))))
      counts.set(page, (counts.get(page) ?? 0) + 1);
  }
  return all.map((links) => {
    const votes = new Map<string, { link: Box; best: number; votes: number }>();
    links.forEach((link, index) => {
      const page = pageOf(link.href as string);
      const count = counts.get(page) as number;
      if (page === outline.page.url || (count > 2 && count > items.length / 4) || ACTS.test(link.hints)) return;
      const own =
        ((1 +
          (isTitle(link) ? 4 : 0) +
          (link.images > 0 ? 2 : 0) +
          Math.min(link.text, 60) / 20 +
          (index === 0 ? 1.5 : 0)) *
          (isPerson(link) ? 0.3 : 1)) /
        count;
      const known = votes.get(page) ?? { link, best: 0, votes: 0 };
      votes.set(page, {
        link: own > known.best ? link : known.link,
        best: Math.max(own, known.best),
        votes: known.votes + own,
      });
    });
    return [...votes.values()].sort((a, b) => b.votes - a.votes)[0]?.link;
  });
}

function bitCount(bits: number): number {
  let count = 0;
  for (let rest = bits; rest !== 0; rest &= rest - 1) count++;
  return count;
}

/** From 0 to 1: how far each item has the kinds of element that the next has. */
function likeness(items: Parts[]): number {
  const shapes = items.map((parts) => parts.reduce((shape, box) => shape | box.shape, 1 << 31));
  return mean(shapes.slice(1).map((shape, index) => bitCount(shape & shapes[index]) / bitCount(shape | shapes[index])));
}

function itemValue(parts: Parts, link: Box | undefined): number {
  const [text, linkText] = [total(parts, 'text'), total(parts, 'linkText')];
  const has = (key: 'images' | 'headings' | 'signs' | 'dates'): number => Math.min(total(parts, key), 1);
  const value =
    Math.sqrt(Math.min(text, 250)) + 5 * has('images') + 4 * has('headings') + 6 * has('signs') + 4 * has('dates');
  const cells = parts[0].tag === 'tr' ? parts[0].children.length : 0;
  const elements = sum(parts.map(({ index, end }) => end - index));
  // A paragraph is no item, with or without a link in it.
  const isProse = parts.length === 1 && parts[0].ownText > text / 2 && text > 80 && cells === 0;
  if (isProse || text === 0) return value * 0.15;
  if (cells > 1) return value + Math.min(cells, 5);
  if (!link) return value * (elements < 3 ? 0.1 : 0.55);
  const isBare = text === linkText && value === Math.sqrt(text);
  return isBare ? value * Math.min(0.6, 0.2 + text / 100) : value;
}

/** Posts have a writer and a time, and no title of their own that leads to another page. */
function isThread(outline: Outline, items: Parts[], links: (Box | undefined)[]): boolean {
  if (shareOf(items, (parts) => total(parts, 'dates') > 0 && total(parts, 'text') > total(parts, 'linkText')) < 0.6)
    return false;
  const titles = links.flatMap((link) => {
    const text = link ? outline.textOf(link) : '';
    const isName = link && around(link, 3).some((box) => isPerson(box) && box.text < 60);
    return link &&
      !isName &&
      (isTitle(link) || text.length > 12) &&
      !/#./.test(link.href as string) &&
      !(text.length < 32 && DATE_LIKE.test(text)) &&
      !/^(http|www)/.test(text)
      ? [text]
      : [];
  });
  if (new Set(titles).size > items.length * 0.6 || shareOf(items, (parts) => total(parts, 'signs') > 0) > 0.7)
    return false;
  const isSigned = shareOf(items, (parts) => total(parts, 'people') > 0) >= 0.6;
  const isNamedSo =
    shareOf(items, ([box]) => around(box, 2).some(({ hints }) => /\b(post|message|msg|comment|reply)/.test(hints))) >=
    0.6;
  const prose = mean(items.map((parts) => total(parts, 'text') - total(parts, 'linkText')));
  const isRow = items[0][0].tag === 'tr' && items[0][0].children.length > 2;
  return isRow
    ? isSigned && prose > 150
    : isSigned || isNamedSo
      ? prose > 25
      : prose > 200 && shareOf(items, (parts) => total(parts, 'headings')) < 0.5;
}

function judge(outline: Outline, all: Parts[]): Group {
  const items = spread(all, MOST_JUDGED);
  const links = ownLinks(outline, items);
  const thread = isThread(outline, items, links);
  const values = items.map((parts, index) => {
    if (!thread) return itemValue(parts, links[index]) * parts[0].weight;
    const prose = Math.sqrt(Math.min(total(parts, 'text') - total(parts, 'linkText'), 1500));
    return (prose + (total(parts, 'people') > 0 ? 8 : 0)) * (total(parts, 'dates') > 0 ? 1 : 0.2) * parts[0].weight;
  });
  const texts = new Set(
    items.map(
      (parts, index) => links[index]?.href ?? `${total(parts, 'text')} ${outline.textOf(parts[0]).slice(0, 80)}`,
    ),
  );
  const { heading } = outline;
  const holdsHeading = heading && !thread && all.some(([box]) => holds(box, heading) && heading.linkText === 0);
  const comesFirst = heading && (all.at(-1) as Parts)[0].index < heading.index;
  const sizes = items.map((parts) => total(parts, 'text')).sort((a, b) => a - b);
  const evenness = thread
    ? 1
    : Math.min(
        1,
        (2 * sizes[sizes.length >> 1] + 20) / (mean(sizes) + 20),
        (3 * sizes[0] + 60) / (sizes.at(-1) as number) + (all.length > 3 ? 1 : 0),
      );
  const count = all.length * (texts.size / items.length);
  const score =
    mean(values) *
    (count - 0.8) ** 0.7 *
    likeness(items) ** (thread ? 0.5 : 1.5) *
    evenness *
    (holdsHeading ? 0.2 : 1) *
    (comesFirst ? 0.4 : 1);
  return { items: all, links: [], isThread: thread, score: score || 0 };
}

export function groupOf(outline: Outline, set: Box[]): Group {
  const group = judge(outline, withSiblings(outline, set) ?? set.map((box) => [box]));
  return { ...group, links: ownLinks(outline, group.items) };
}

/** Whether most items of `inner` lie in those of `outer`. Both are in document order. */
export function liesIn(inner: Group, outer: Group): boolean {
  let at = 0;
  const inside = inner.items.filter(([box]) => {
    while (at < outer.items.length && (outer.items[at].at(-1) as Box).end <= box.index) at++;
    return at < outer.items.length && outer.items[at][0].index <= box.index;
  });
  return inside.length * 2 >= inner.items.length;
}

/** The best few groups, of which none lies in another. */
export function findGroups(outline: Outline): Group[] {
  const judged = likeBoxes(outline).flatMap((set) => {
    const joined = withSiblings(outline, set);
    return [
      judge(
        outline,
        set.map((box) => [box]),
      ),
      ...(joined ? [judge(outline, joined)] : []),
    ];
  });
  judged.sort((a, b) => b.score - a.score);
  const best: Group[] = [];
  for (const group of judged.slice(0, 200)) {
    if (best.length === 4 || best.some((other) => liesIn(group, other) || liesIn(other, group))) continue;
    // A part of each item may score as the whole does.
    const size = ({ items }: Group): number => sum(items.map((parts) => total(parts, 'text') + total(parts, 'images')));
    const wholes = judged.filter(
      (other) =>
        other.score > group.score * 0.75 &&
        other.items.length === group.items.length &&
        other.isThread === group.isThread &&
        liesIn(group, other),
    );
    const whole = wholes.reduce((a, b) => (size(b) > size(a) ? b : a), group);
    best.push({ ...whole, score: group.score, links: ownLinks(outline, whole.items) });
  }
  return best;
}
