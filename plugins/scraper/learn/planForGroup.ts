import { select } from '../../../src/index.js';
import { NO_PAGING } from '../settings.js';
import { dateAbove } from './dividers.js';
import { firsts, type Group, shareWith } from './groups.js';
import { Items } from './Items.js';
import { findItemFields, findPostFields } from './itemFields.js';
import { type Parts, total } from './likeItems.js';
import { around, type Box, holds, type Outline, PERSON_URL } from './Outline.js';
import { findFieldsAfter, findOtherFields } from './otherFields.js';
import { ownLinks } from './ownLinks.js';
import { findPager, REL_NEXT } from './pager.js';
import { type FoundFields, inUsualOrder, type Plan } from './plan.js';
import { commonAncestor, pathWithin, selectorForAll } from './selectors.js';
import { shareOf } from './statistics.js';
import type { Reading } from './subject.js';
import { findCellFields, type HeadedTable, tableOf } from './tableFields.js';

const MOST_LEADS = 5;

/** A folder's listing begins with a link to the folder above. */
function wayUp({ page, links }: Outline, { items }: Group): Box | undefined {
  const above = new URL(page.url).pathname.endsWith('/') && new URL('..', page.url).href;
  const only = items
    .slice(0, 6)
    .flatMap(([{ firstLink, endLink }]) => (endLink - firstLink === 1 ? [links[firstLink]] : []));
  return only.find(({ href }) => href === above);
}

const sortsListing = ({ tag, parent, element }: Box): boolean =>
  tag === 'a' && parent?.tag === 'pre' && element.attribs.href?.startsWith('?');

/** Without what only looks like an item: headings, banners, and the way up. */
function trueItems(outline: Outline, group: Group, table: HeadedTable | undefined): Group {
  const up = wayUp(outline, group);
  const areLinked = shareOf(group.links, Boolean) >= 0.7;
  const areDated = shareWith(group.items, 'dates') >= 0.5;
  const isItem = (parts: Parts, link: Box | undefined): boolean => {
    if ((up && holds(parts[0], up)) || sortsListing(parts[0])) return false;
    if (table)
      return holds(table.table, parts[0])
        ? table.rows.has(parts[0])
        : parts[0].children.some(({ tag }) => tag === 'td');
    return group.isThread ? !areDated || total(parts, 'dates') > 0 : !areLinked || link !== undefined;
  };
  const items = group.items.filter((parts, index) => isItem(parts, group.links[index]));
  return items.length > 1 ? { ...group, items, links: ownLinks(outline, items) } : group;
}

/** Without what has a post's frame, but no place for its text, or neither its writer nor its date. */
function truePosts({ fields: { author, date, text }, read }: Items, boxes: Box[]): Box[] {
  const posts = boxes.filter(({ element }) => {
    const lacking = [author, date].filter((field) => field && read(element, field) === null);
    return lacking.length < 2 && select(element, text?.select ?? '*').length > 0;
  });
  return posts.length > 1 ? posts : boxes;
}

/** What may tell the items from other elements of their name. */
function conditionsFor(group: Group, fields: FoundFields, up: Box | undefined): string[] {
  const [[first, second]] = group.items;
  const href = up?.element.attribs.href ?? '';
  const leadsUp = first.tag === 'a' ? `[href=${href}]` : `:has([href=${href}])`;
  const notUp = /^[\w./~%-]+$/.test(href) ? `:not(${leadsUp})` : '';
  const parts = [
    first.tag === 'tr' && '> td + td, > th + td',
    second && `+ ${second.names[0].selector}`,
    ...['url', 'text', 'date', 'author', 'title', 'price'].map((name) => fields[name]?.select),
  ];
  const isSort = first.tag === 'a' ? [`:not([href^=?])${notUp}`] : [];
  return [notUp, ...isSort, ...parts.flatMap((part) => (part ? [`:has(${part})${notUp}`] : []))].filter(Boolean);
}

/** A thread's first post often has a frame of its own. Where its parts have other names too, the fields get those. */
function openingPost({ outline, page, read, isForum }: Reading, posts: Box[], fields: FoundFields): Box | undefined {
  const [second] = posts;
  const { text, author } = fields;
  const isNamed = (query?: string | null): query is string => Boolean(query && /^[^>+]*[.[]/.test(query));
  const isBefore = (box: Box | undefined): box is Box =>
    box !== undefined && box.end <= second.index && box.weight > 0.5 && box.text > 0;
  const framesOf = (body: Box | undefined): Box[] => around(body).filter((box) => !holds(box, second));
  const alike = framesOf(isNamed(text?.select) ? outline.select(text.select).find(isBefore) : undefined);
  if (alike.length > 0)
    return alike.find((box) => isNamed(author?.select) && outline.select(author.select, box).length > 0) ?? alike[0];
  const { heading } = outline;
  if (!isForum || !heading || !text?.select) return undefined;
  const lead = outline.boxes.slice(heading.end, second.index).filter(isBefore);
  const writer = lead.find(
    (box) => box.ownText > 0 && box.text < 40 && around(box, 2).some(({ href }) => PERSON_URL.test(href ?? '')),
  );
  const [paragraph] = lead.filter((box) => box.ownText > 60 && page.isOwn(box)).sort((a, b) => b.ownText - a.ownText);
  const body = framesOf(paragraph).find(({ tag }) => !/^(p|span|li|ul|b|i|em|strong)$/.test(tag));
  // A thread's heading may name who began it.
  const beginsBelow = writer && author && read(second.element, author) === outline.textOf(writer);
  if (!writer || !body || holds(body, writer) || beginsBelow) return undefined;
  const frame = commonAncestor([writer, body].sort((a, b) => a.index - b.index));
  for (const [name, box] of Object.entries({ text: body, author: writer, date: frame.dated })) {
    const own =
      box?.names.find(({ selector }) => outline.select(selector, frame)[0] === box)?.selector ??
      (box && pathWithin(frame, box));
    const isApart =
      own &&
      posts
        .slice(0, 30)
        .every((post) =>
          [undefined, outline.select(fields[name]?.select ?? '*', post)[0]].includes(outline.select(own, post)[0]),
        );
    if (isApart && fields[name]?.select) fields[name].select += `, ${own}`;
    else if (name === 'text') return undefined;
  }
  return frame;
}

/** A list's newest item may stand above it in a larger frame. Its title has the same class, or it is dated as they are. */
function leadingItem({ outline, read }: Reading, { items, links }: Group, fields: FoundFields): Box | undefined {
  const { title, url, date } = fields;
  if (!title?.select || /[>+]/.test(title.select) || !url) return undefined;
  const [[second]] = items;
  const known = new Set<unknown>(links.map((link) => link?.href));
  const depthOf = (href: unknown): number => String(href).split('/').length;
  const titles = outline.select(title.select).filter(({ end }) => end <= second.index);
  const isNamed = title.select.includes('.') && titles.length === 1;
  const leads = titles.slice(-MOST_LEADS).flatMap((heading) => {
    const frames = around(heading).filter((box) => !holds(box, second));
    const frame =
      frames.find(({ tag }) => tag === 'article') ?? frames.find((box) => box.text > heading.text) ?? frames.at(-1);
    if (!frame || (heading.linkText === 0 && (heading === outline.heading || !isNamed))) return [];
    const href = read(frame.element, url);
    const isItem = isNamed || (date !== undefined && read(frame.element, date) !== null);
    return isItem && href && !known.has(href) && depthOf(href) === depthOf(links[0]?.href) ? [frame] : [];
  });
  return leads.length === 1 ? leads[0] : undefined;
}

/** A list of one page may grow a second, so it keeps the standard link, unless that leads elsewhere here. */
function followFor(outline: Outline, { items, isThread }: Group): string {
  return (
    findPager(outline, items.flat(), isThread) ??
    (isThread || select(outline.root, REL_NEXT).length > 0 ? NO_PAGING : REL_NEXT)
  );
}

/** `item` is the user's selector for the group, if there is one. */
export function planForGroup(reading: Reading, found: Group, item?: string): Plan {
  const { outline, read, locale } = reading;
  const table = found.isThread ? undefined : tableOf(outline, found);
  if (table?.hasSpans && item === undefined) {
    return {
      kind: 'a table',
      settings: { table: selectorForAll(outline, [table.table]), follow: followFor(outline, found), locale },
      field: {},
    };
  }
  const group = item === undefined ? trueItems(outline, found, table) : found;
  const items = new Items(outline, group, read);
  const { fields } = items;
  if (group.isThread) findPostFields(items);
  else {
    findItemFields(items);
    if (table) findCellFields(items, table);
    else findOtherFields(items);
    findFieldsAfter(items);
  }
  if (Object.keys(fields).length === 0) fields.text = {};
  const date = fields.date ? undefined : dateAbove(outline, firsts(group), read);
  if (date) fields.date = date;
  const boxes = group.isThread ? truePosts(items, firsts(group)) : firsts(group);
  const opening = group.isThread ? openingPost(reading, boxes, fields) : leadingItem(reading, group, fields);
  const selectors = (): string[] => [
    ...(opening ? [selectorForAll(outline, [opening])] : []),
    selectorForAll(outline, boxes, conditionsFor(group, fields, wayUp(outline, found)), group.selectors),
  ];
  return {
    kind: group.isThread ? 'a thread' : table ? 'a table' : 'a list',
    settings: { item: item ?? selectors().join(', '), follow: followFor(outline, group), locale },
    field: inUsualOrder(fields),
    detail: fields.url && !group.isThread ? { select: fields.url.select ?? ':root', field: {} } : undefined,
  };
}
