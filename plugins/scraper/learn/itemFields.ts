// Which column of a list's items, or of a thread's posts, is which of the usual fields.

import { holdsMoney } from '../price.js';
import type { Column } from './columns.js';
import type { Items } from './Items.js';
import { quotedPattern } from './names.js';
import { around, type Box, DATE_LIKE, followsBy, holds, isHeading, isPerson, PERSON_URL } from './Outline.js';
import { isTitle, pageOf } from './ownLinks.js';
import type { FoundField } from './plan.js';
import { OLD_PRICE, PRICE } from './shownPrice.js';
import { mean, shareOf, sum, variety } from './statistics.js';

export const LATER_DATE = /\b(updated?|modified|edit(ed)?|last|join(ed)?|regist\w+|since)\b/;
const AUTHOR = /\b(author|autor|auteur|byline|by|user ?name|postauthor|poster|creator|nick(name)?|hnuser)\b/;
const BODY = /\b(content|body|text|message|msg|postbody|cooked|prose|commtext|description|excerpt|summary|teaser)\b/;
const BYLINE = /^(?:(?:posted|written|published) )?(?:by|von|par|por|di|door|av|af)\b:? /i;

const BEFORE_DATE = ' ?(?: (?:[Oo]n|am|le|el|il) |,| [|·•»–-] | \\d+[-/. ])';

const size = ({ found }: Column): number => mean(found.map(({ text }) => text));
const isDate = (text: string): boolean =>
  text.length < 40 && DATE_LIKE.test(text) && text.replace(/[\d\W]/g, '').length < 14;

function findUrl(items: Items): void {
  const { links } = items;
  if (shareOf(links, Boolean) < 0.5) return;
  const column = items.best(({ cells, found }) => {
    const agrees = shareOf(
      cells,
      (cell, index) => cell?.href && pageOf(cell.href) === pageOf(links[index]?.href ?? ''),
    );
    // Every item has its title's link, and only a long one has "read more".
    const form = shareOf(found, isTitle) / 10 - shareOf(found, ({ href }) => href?.includes('#')) / 5;
    return agrees < 0.4 ? 0 : agrees ** 3 * (1 + form);
  });
  items.take('url', column, { type: 'url' });
}

function findTitle(items: Items): void {
  const isOwnLink = (cell: Box, index: number): boolean => {
    const { href } = items.links[index] ?? {};
    const inner = items.outline.links[cell.firstLink];
    return (
      href !== undefined &&
      [...around(cell, 6), ...(cell.firstLink < cell.endLink && inner.text * 2 > cell.text ? [inner] : [])].some(
        (box) => box.href === href,
      )
    );
  };
  const column = items.best((column) => {
    const { cells, found, fill } = column;
    if (fill < 0.5 || size(column) < 2 || size(column) > 220) return 0;
    const texts = items.texts(column);
    const isWords = shareOf(
      texts,
      (text) => /\p{L}/u.test(text) && !isDate(text) && !(text.length < 20 && holdsMoney(text)),
    );
    // A table's column of dates is its date, linked or not.
    if (items.items[0][0].tag === 'tr' && texts.every((text) => /^[\d./-]+$/.test(text) && isDate(text))) return 0;
    const named = Math.max(
      shareOf(found, (box) => around(box, 2).some(isHeading)),
      items.hinted(column, /\b(title|name|headline|subject|heading)\b/) * 0.8,
    );
    const linked = shareOf(cells, (cell, index) => cell && isOwnLink(cell, index));
    const bold = shareOf(found, ({ tag }) => /^(b|strong|dt)$/.test(tag));
    const blocks = mean(found.map((box) => items.outline.inside(box).filter(({ ownText }) => ownText > 0).length));
    const evidence = 3 * named + 2 * linked + bold;
    return evidence < 0.8
      ? 0
      : ((evidence + Math.min(size(column), 40) / 25) *
          fill *
          Math.max(isWords, linked / 4) *
          variety(texts) *
          (1 - items.hinted(column, AUTHOR) * 0.7)) /
          Math.max(1, blocks) ** 0.6;
  });
  if (column) {
    // A list cuts long titles short, and often keeps the whole in an attribute.
    const isCut = (box: Box): boolean => /(\.\.\.|…)$/.test(items.outline.textOf(box));
    const hasWhole =
      column.found.some(isCut) &&
      column.found.every((box) => box.element.attribs.title?.startsWith(items.outline.textOf(box).slice(0, 8)));
    items.take('title', column, hasWhole ? { attr: 'title' } : {});
    return;
  }
  for (const attr of ['alt', 'title', 'aria-label']) {
    const labelled = items.best(({ found, fill }) =>
      fill > 0.7 && variety(found.map(({ element }) => element.attribs[attr])) > 0.7 ? fill : 0,
    );
    if (labelled && !items.fields.title) items.take('title', labelled, { attr });
  }
}

function findImage(items: Items): void {
  const column = items.best((column) => {
    const { found, fill } = column;
    if (
      !found.every((box) => box.images > 0 && (box.tag === 'img' || box.children.every(({ images }) => images === 0)))
    )
      return 0;
    const urls = items
      .values(column, { type: 'url' })
      .filter((url) => url !== null && !String(url).startsWith('data:'));
    const isIcon = Math.max(
      items.hinted(column, /\b(avatar|icon|badge|flag|emoji|rating|stars?|swatch)\b/),
      shareOf(
        found,
        ({ element }) => Number(element.attribs.width) < 40 || /\/icons?\//.test(element.attribs.src ?? ''),
      ),
    );
    const order = mean(column.cells.flatMap((cell, index) => (cell ? [cell.index - items.items[index][0].index] : [])));
    return isIcon > 0.5 ? 0 : (fill * (urls.length / found.length) * (variety(urls) + 0.1)) / (1 + order / 100);
  });
  if (column && column.fill >= 0.15) items.take('image', column, { type: 'url' });
}

function findPrice(items: Items): void {
  const column = items.best((column) => {
    const named = items.hinted(column, PRICE, 1);
    if (
      column.fill < 0.3 ||
      size(column) > 120 ||
      (named === 0 && column.found.every(({ moneySigns }) => moneySigns === 0))
    )
      return 0;
    if (items.overlapWith(column, 'title', holds) > 0.5) return 0;
    const prices = items.values(column, { type: 'price' });
    const isMoney = shareOf(items.texts(column), holdsMoney);
    const isOld = Math.max(
      items.hinted(column, OLD_PRICE, 1),
      shareOf(column.found, (box) => around(box, 3).some(({ tag }) => /^(del|s|strike)$/.test(tag))),
    );
    const readable = shareOf(prices, (price) => price !== null);
    if (readable < 0.5 || (named < 0.5 && (isMoney < 0.6 || size(column) > 30))) return 0;
    return (
      (column.fill * readable * (1 + named + isMoney) * (1 - isOld * 0.9) * (variety(prices) + 2)) /
      (1 + size(column) / 400 + items.offsetOf(column) / 1000)
    );
  });
  items.take('price', column, { type: 'price' });
  if (column && items.values(column, { type: 'currency' }).some(Boolean))
    items.take('currency', column, { type: 'currency' });
}

function findDate(items: Items): void {
  const ways: FoundField[] = [{ type: 'date' }, { type: 'date', attr: 'title' }, { type: 'date', attr: 'content' }];
  const readings = new Map<Column, FoundField>();
  const column = items.best((column) => {
    const { found, fill } = column;
    if (fill < 0.4 || size(column) > 120 || items.overlapWith(column, 'title') > 0.5) return 0;
    if (
      !found.some(
        ({ dates, element }) => dates > 0 || /\d{4}/.test(element.attribs.title ?? element.attribs.content ?? ''),
      )
    )
      return 0;
    const [[way, values]] = ways
      .map((way) => [way, items.values(column, way).filter(Boolean)] as const)
      .sort((a, b) => b[1].length - a[1].length);
    if (values.length < found.length / 2) return 0;
    readings.set(column, way);
    const isLater = Math.max(
      items.hinted(column, LATER_DATE),
      shareOf(items.texts(column), (text) => LATER_DATE.test(text.toLowerCase())),
    );
    const isExact = shareOf(values, (value) => String(value).includes('T'));
    const isOfPerson = items.hinted(column, /\b(profile|postprofile|user ?info|user details)\b/, 4);
    return (
      (fill *
        (values.length / found.length) *
        (2 + variety(values) + isExact) *
        (1 - isLater * 0.6) *
        (1 - isOfPerson / 2)) /
      (1 + size(column) / 80 + items.offsetOf(column) / 400)
    );
  });
  items.take('date', column, column && readings.get(column));
}

function findAuthor(items: Items, isThread: boolean): void {
  const column = items.best((column) => {
    const { found, fill } = column;
    if (fill < 0.4 || size(column) < 2 || size(column) > 50 || items.overlapWith(column, 'title') > 0.5) return 0;
    if (items.overlapWith(column, 'text') > 0.5 || items.overlapWith(column, 'date', holds) > 0.5) return 0;
    const texts = items.texts(column);
    const isName = shareOf(
      texts,
      (text) => /\p{L}/u.test(text) && text.length > 1 && !isDate(text) && !/: |^#/.test(text.replace(BYLINE, '')),
    );
    const linked = shareOf(found, (box) => around(box, 3).some(({ href }) => PERSON_URL.test(href ?? '')));
    const named = Math.max(
      items.hinted(column, AUTHOR, 1),
      shareOf(found, followsBy),
      items.hinted(column, AUTHOR, 3) * 0.7,
      shareOf(texts, (text) => BYLINE.test(text)) * 0.8,
    );
    const isRank = items.hinted(
      column,
      /\b(title|rank|role|status|badge|count|location|level|avatar|last|latest|editor)\b/,
      1,
    );
    const loose = isThread
      ? 0.2 +
        items.hinted(column, /\b(user|name|member|profile)\b/, 2) * 0.6 +
        shareOf(found, (box) => around(box, 2).some(({ tag }) => /^(b|strong|h\d|a)$/.test(tag))) * 0.3
      : 0;
    const evidence = 2 * named + 1.5 * linked + loose;
    const parts = mean(found.map((box) => items.outline.inside(box).filter(({ ownText }) => ownText > 0).length));
    // One word for every writer is a label, such as that of a link to the profile.
    const isLabel = new Set(texts).size === 1 && (isThread || new Set(found.map(({ href }) => href)).size > 1);
    return evidence < (isThread ? 0.3 : 0.7)
      ? 0
      : (evidence * fill * isName * (isLabel ? 0.3 : 1) * (1 - isRank * 0.7) * (1 + variety(texts) / 2)) /
          Math.max(1, parts) /
          (1 + items.offsetOf(column) / (isThread ? 200 : 2000));
  });
  if (!column) return;
  const texts = items.texts(column);
  const byline = texts.map((text) => BYLINE.exec(text)?.[0]).find(Boolean);
  const start = byline ? `^(?:${quotedPattern(byline)})?` : '^';
  const isDated = column.found.every(({ dates }) => dates > 0);
  items.take(
    'author',
    column,
    isDated ? { regex: `${start}(.+?)${BEFORE_DATE}` } : byline ? { regex: `${start}(.+)` } : {},
  );
}

/** For each box, the length of the text in it that no other item has. Labels, buttons and signatures repeat. */
function ownProse(items: Items): (box: Box) => number {
  const { outline } = items;
  const leaves = items.items.map((parts) =>
    parts.flatMap((part) => outline.inside(part)).filter(({ ownText }) => ownText > 0),
  );
  const keyOf = ({ element, dates }: Box): string => {
    const text = element.children.map((node) => (node.type === 'text' ? node.data.trim() : '')).join('');
    // In a label only the count or the time differs.
    return text.length < 40 || dates > 0 ? text.replace(/\d+/g, '0') : text;
  };
  const topic = outline.heading && outline.textOf(outline.heading);
  const isSubject = (box: Box): boolean =>
    topic !== undefined && box.text < topic.length + 8 && outline.textOf(box).endsWith(topic);
  const counts = new Map<string, number>();
  for (const boxes of leaves)
    for (const key of new Set(boxes.map((box) => `${box.path} ${keyOf(box)}`)))
      counts.set(key, (counts.get(key) ?? 0) + 1);
  const prose = new Map<Box, number>();
  for (const box of leaves.flat()) {
    const isRepeated = (counts.get(`${box.path} ${keyOf(box)}`) as number) > 1;
    if (
      isRepeated ||
      isSubject(box) ||
      (box.isHidden && !items.items[0][0].isHidden) ||
      (box.dates > 0 && box.text < 40)
    )
      continue;
    const length = box.ownText * (box.linkText === box.text ? 0.3 : box.ownText < 20 ? 0.6 : 1);
    for (const above of around(box)) prose.set(above, (prose.get(above) ?? 0) + length);
  }
  return (box) => prose.get(box) ?? 0;
}

/** A post's text holds most of its own words, and as little else as can be. */
function findPostText(items: Items): void {
  const proseOf = ownProse(items);
  const wholes = items.items.map((parts) => sum(parts.map(proseOf)));
  const fit = (cell: Box | undefined, index: number, length: number): number =>
    cell ? Math.min(1, proseOf(cell) / (wholes[index] || 1)) ** 0.7 * ((proseOf(cell) + 5) / (length + 5)) ** 0.7 : 0;
  const column = items.best((column) => {
    const { cells, found } = column;
    const extras = shareOf(found, (box) =>
      items.outline.inside(box).some((inner) => inner !== box && /\b(signature|sig)\b/.test(inner.hints)),
    );
    const signed = shareOf(found, (box) => box.dates > 0) * shareOf(found, (box) => box.people > Number(isPerson(box)));
    return (
      mean(cells.map((cell, index) => fit(cell, index, cell?.text ?? 0))) *
      (1 + items.hinted(column, BODY, 1) / 5) *
      (1 - signed / 3) *
      (1 - Math.min(1, extras * 3) / 5) *
      (found.every(({ tag }) => tag === 'p') ? 0.85 : 1)
    );
  });
  items.take('text', column);
}

function findSummary(items: Items): void {
  const column = items.best((column) => {
    const named = items.hinted(column, BODY, 1);
    if (column.fill < 0.4 || size(column) < (named > 0.5 ? 20 : 45) || !items.isFree(column)) return 0;
    const prose = mean(
      column.found.map((box) =>
        Math.max(
          ...items.outline
            .inside(box)
            .slice(0, 50)
            .map(({ ownText }) => ownText),
        ),
      ),
    );
    return prose < 20 || variety(items.texts(column)) < 0.5
      ? 0
      : column.fill * Math.sqrt(size(column) * prose) ** 0.5 * (1 + named / 3);
  });
  items.take('text', column);
}

export function findItemFields(items: Items): void {
  for (const find of [findUrl, findTitle, findImage, findPrice, findDate]) find(items);
  findAuthor(items, false);
  findSummary(items);
}

export function findPostFields(items: Items): void {
  findPostText(items);
  findDate(items);
  findAuthor(items, true);
  const isPermalink = ({ href = '' }: Box): boolean =>
    /#.*\d|[/=]post-?\d+/.test(href) && !/quote|reply|report|like/i.test(href);
  const column = items.best((column) =>
    column.found.every(isPermalink) &&
    items.overlapWith(column, 'text') < 0.5 &&
    variety(column.found.map(({ href }) => href)) === 1 &&
    column.fill > 0.8
      ? column.fill
      : 0,
  );
  items.take('url', column, { type: 'url' });
}
