// Decides what an HTML page is: a list, a thread, a product or an article.
import { select } from '../../../src/index.js';
import { NO_PAGING, type ScraperConfig } from '../settings.js';
import { exampleInItems, exampleInPage } from './examples.js';
import { findGroups, type Group, groupOf, ownLinks, shareOf, sum, total } from './groups.js';
import { Items } from './Items.js';
import { findItemFields, findPostFields } from './itemFields.js';
import { localeOf } from './locale.js';
import { around, type Box, holds, type Outline } from './Outline.js';
import { findFieldsAfter, findOtherFields } from './otherFields.js';
import { ARTICLES, PageFields, PRODUCTS } from './pageFields.js';
import { findPager, REL_NEXT } from './pager.js';
import { type FoundFields, inUsualOrder, type Plan, type Refusal, type Try, trying } from './plan.js';
import { selectorForAll } from './selectors.js';
import { findCellFields, tableOf } from './tableFields.js';

/** Below this score, like elements are a menu or a layout. */
const LEAST_SCORE = 7;
/** A second list with this share of the first one's score is as likely. */
const TIE = 0.85;
const BUYS =
  /add.?to.?(cart|basket|bag)|buy.?(now|box)|warenkorb|panier|carrito|carrello|carrinho|winkelwagen|koszyk|kosik|корзин/i;

export interface Reading {
  outline: Outline;
  locale: string | null;
  read: Try;
  groups: Group[];
  page: PageFields;
  subject: 'product' | 'article' | undefined;
}

const firsts = ({ items }: Group): Box[] => items.map(([box]) => box);
const textIn = ({ items }: Group): number => sum(items.map((parts) => total(parts, 'text')));

/** The length of the paragraphs between the page's heading and a box. */
function proseBefore({ outline, page }: Reading, end: Box | undefined): number {
  const boxes = outline.boxes.slice(outline.heading?.index ?? 0, end?.index);
  return sum(boxes.filter((box) => box.ownText >= 40 && page.isOwn(box)).map(({ ownText }) => ownText));
}

function isProduct({ outline, page, groups: [list] }: Reading): boolean {
  const { root, heading } = outline;
  const price = page.shownPrice();
  const declared =
    PRODUCTS.includes(page.type ?? '') ||
    outline.select('[itemtype$=/Product]').some((box) => heading && holds(box, heading)) ||
    select(root, 'meta[property=og:type][content~=(?i)(^|:)product(.item)?$]').length > 0;
  const next = list && firsts(list).find((box) => !heading || box.index > heading.index);
  const isPriced =
    list && shareOf(list.items, (parts) => total(parts, 'signs') > 0) > 0.5 && shareOf(list.links, Boolean) > 0.5;
  const comesFirst = price !== undefined && (!next || price.index < next.index || !isPriced);
  // A category may be declared as one product, with the range of its prices.
  if (declared) return comesFirst || !next || !isPriced || firsts(list)[0].weight < 1 || page.distanceTo(next) > 1500;
  if (!price || !comesFirst || (list?.isThread && page.distanceTo(firsts(list)[0]) < page.distanceTo(price)))
    return false;
  const buys = outline.boxes.some(
    (box) =>
      /^(form|button|input|a)$/.test(box.tag) &&
      BUYS.test(
        `${box.hints} ${box.element.attribs.action ?? ''} ${box.element.attribs.name ?? ''} ${box.text < 40 ? outline.textOf(box) : ''}`,
      ) &&
      page.isOwn(box),
  );
  const isNamed = around(price, 3).some(({ hints }) => /price|preis|prix|precio|prezzo/.test(hints));
  if (next && price.index > next.index && list.score > 3 * LEAST_SCORE) return buys && isNamed;
  return (
    page.distanceTo(price) < (buys ? 3000 : isNamed ? 600 : 150) &&
    (buys || isNamed || !next || list.score < 5 * LEAST_SCORE)
  );
}

function isArticle(reading: Reading): boolean {
  const {
    outline,
    page,
    groups: [list],
  } = reading;
  const { heading } = outline;
  const article = around(heading).find(({ tag }) => tag === 'article');
  const isDeclared = ARTICLES.includes(page.type ?? '');
  const isDated = outline.boxes.some(
    (box) => box.dates > 0 && box.text < 100 && page.distanceTo(box) < 300 && page.isOwn(box),
  );
  const prose = proseBefore(reading, undefined);
  if (!list) return isDeclared || prose > (article || isDated ? 20 : 1200);
  const boxes = firsts(list);
  if (heading && boxes.some((box) => holds(box, heading))) return false;
  const before = proseBefore(
    reading,
    boxes.find((box) => box.index > (heading?.index ?? 0)),
  );
  if (list.isThread) {
    const areComments = around(boxes[0], 4).some(({ hints }) => /\bcomment/.test(hints));
    return areComments && before > (article || isDeclared ? 20 : 600);
  }
  const isMarked = isDeclared || (article !== undefined && isDated);
  const isRich = shareOf(list.links, Boolean) > 0.7 && list.score > 8 * LEAST_SCORE;
  if (isMarked) return isRich ? before > 800 : prose > Math.min(textIn(list) / 2, 600);
  return isRich
    ? before > Math.max(1500, textIn(list))
    : prose > Math.max(isDated || article ? 300 : 1200, textIn(list) * 1.5);
}

export function readPage(outline: Outline, givenLocale: string | null): Reading {
  const locale = givenLocale ?? localeOf(outline);
  const read = trying(outline.page, locale);
  const groups = findGroups(outline).filter(({ score }) => score >= LEAST_SCORE);
  const { heading } = outline;
  const aboutOthers = groups.filter(
    (group) =>
      (group.isThread || shareOf(group.links, Boolean) > 0.6) &&
      !firsts(group).some((box) => heading && holds(box, heading) && heading.linkText === 0),
  );
  const page = new PageFields(
    outline,
    read,
    aboutOthers.flatMap(({ items }) => items.flat()),
  );
  const reading: Reading = { outline, locale, read, groups, page, subject: undefined };
  return { ...reading, subject: isProduct(reading) ? 'product' : isArticle(reading) ? 'article' : undefined };
}

/** A thread's first post often has a frame of its own, around the same text and writer. */
function openingPost({ outline }: Reading, posts: Box[], { text, author }: FoundFields): Box | undefined {
  const isNamed = (query?: string | null): query is string => Boolean(query && /^[^>+]*[.[]/.test(query));
  const [body] = isNamed(text?.select)
    ? outline.select(text.select).filter((box) => box.end <= posts[0].index && box.weight > 0.5 && box.text > 0)
    : [];
  const frames = around(body).filter((box) => !holds(box, posts[0]));
  return frames.find((box) => isNamed(author?.select) && outline.select(author.select, box).length > 0) ?? frames[0];
}

export function planForGroup(reading: Reading, given: Group, item?: string): Plan {
  const { outline, read, locale } = reading;
  const table = item === undefined && !given.isThread ? tableOf(outline, given) : undefined;
  const paging = (group: Group): string =>
    findPager(outline, group.items.flat(), group.isThread) ??
    (select(outline.root, REL_NEXT).length > 0 ? NO_PAGING : REL_NEXT);
  if (table?.hasSpans)
    return {
      kind: 'a table',
      settings: { table: selectorForAll(outline, [table.table]), follow: paging(given), locale },
      field: {},
    };
  const isData = ([row]: Box[]): boolean =>
    !table || (holds(table.table, row) ? table.rows.includes(row) : row.children.some(({ tag }) => tag === 'td'));
  const linked = shareOf(given.links, Boolean) >= 0.7 && !given.isThread && item === undefined;
  const kept = given.items.filter(
    (parts, index) =>
      isData(parts) && (!linked || table || given.links[index]) && !isWayUp(outline, given.links[index]),
  );
  const group = kept.length > 1 ? { ...given, items: kept, links: ownLinks(outline, kept) } : given;
  const items = new Items(outline, group, read);
  if (group.isThread) findPostFields(items);
  else {
    findItemFields(items);
    if (table) findCellFields(items, table);
    else findOtherFields(items);
    findFieldsAfter(items);
  }
  const { fields } = items;
  if (Object.keys(fields).length === 0) items.fields.text = {};
  const key = fields[group.isThread ? 'text' : 'url']?.select;
  const hasWayUp = given.links.some((link) => isWayUp(outline, link));
  const up = hasWayUp ? given.links.find((link) => isWayUp(outline, link))?.element.attribs.href : undefined;
  const conditions = [
    table ? ':has(> td + td, > th + td)' : key && !key.startsWith('+') ? `:has(${key})` : '',
    up && /^[\w./~%-]+$/.test(up)
      ? firsts(group)[0].tag === 'a'
        ? `:not([href=${up}])`
        : `:not(:has([href=${up}]))`
      : '',
  ];
  let selector = item ?? selectorForAll(outline, firsts(group), conditions.join(''));
  const opening = group.isThread && item === undefined && openingPost(reading, firsts(group), fields);
  if (opening) selector = `${selectorForAll(outline, [opening])}, ${selector}`;
  const detail = fields.url && !group.isThread ? { select: fields.url.select ?? ':root', field: {} } : undefined;
  return {
    kind: group.isThread ? 'a thread' : table ? 'a table' : 'a list',
    settings: { item: selector, follow: paging(group), locale },
    field: table ? fields : inUsualOrder(fields),
    detail,
  };
}

/** A folder's listing begins with a link to the folder above. */
function isWayUp({ page }: Outline, link: Box | undefined): boolean {
  return (
    link?.href !== undefined && link.href === new URL('..', page.url).href && new URL(page.url).pathname.endsWith('/')
  );
}

export function planForSubject({ page, subject, locale }: Reading): Plan {
  const field = Object.fromEntries([...page.proposals(subject === 'product')].map(([name, [best]]) => [name, best]));
  return {
    kind: subject === 'product' ? 'a product' : subject ? 'an article' : 'one record',
    settings: { follow: NO_PAGING, locale },
    field: inUsualOrder(field),
  };
}

export function choicesAmong({ outline }: Reading, groups: Group[]): string {
  const lines = groups.map((group) => {
    const [first] = firsts(group);
    const table = tableOf(outline, group);
    const setting = table
      ? `table=${selectorForAll(outline, [table.table])}`
      : `item=${selectorForAll(outline, firsts(group))}`;
    return `\n  -D 'plugin.scraper.${setting}'  (${table?.rows.length ?? group.items.length} items, such as "${outline.textOf(table?.rows[0] ?? first).slice(0, 50)}")`;
  });
  return lines.join('');
}

/** Finds the examples among a group's items, or else on the page as a whole. */
function withExamples(plan: Plan, reading: Reading, examples: Record<string, string>, group?: Group): Plan {
  const { outline, read, locale, page } = reading;
  const field = { ...plan.field };
  const unfound: string[] = [];
  for (const [name, text] of Object.entries(examples)) {
    const known = Object.values(plan.field);
    const found = group
      ? exampleInItems(outline, group, read, name, text, locale, known)
      : exampleInPage(page, name, text, locale, known);
    if (!found) {
      unfound.push(name);
      continue;
    }
    // What was found under a name of no meaning now has one.
    for (const [other, { select, attr, regex }] of Object.entries(plan.field)) {
      if (/^field(_\d+)?$/.test(other) && select === found.select && attr === found.attr && regex === found.regex)
        delete field[other];
    }
    field[name] = found;
  }
  return { ...plan, field, unfound };
}

/** Undefined for a page with neither a list nor a subject. */
export function learnPage(reading: Reading, { item, example }: ScraperConfig): Plan | Refusal | undefined {
  const { outline, groups, subject } = reading;
  const planFor = (group: Group, item?: string): Plan =>
    withExamples(planForGroup(reading, group, item), reading, example, group);
  if (item !== null) {
    const boxes = outline.select(item);
    return boxes.length > 0
      ? planFor(groupOf(outline, boxes), item)
      : { refusal: `Nothing on ${outline.page.url} matches "${item}".` };
  }
  if (Object.keys(example).length > 0) {
    // The examples say which part of the page is meant.
    const whole = (): Plan => withExamples(planForSubject(reading), reading, example);
    const plans = [...(subject ? [whole] : []), ...groups.map((group) => () => planFor(group)), whole];
    let best: Plan | undefined;
    for (const make of plans) {
      const plan = make();
      if (!best || (plan.unfound as string[]).length < (best.unfound as string[]).length) best = plan;
      if (best.unfound?.length === 0) break;
    }
    return best;
  }
  if (subject) return planForSubject(reading);
  const [best] = groups;
  if (!best) return undefined;
  const rivals = groups.filter((group) => group.score >= best.score * TIE && group.isThread === best.isThread);
  if (rivals.length > 1 && !best.isThread)
    return {
      refusal: `${outline.page.url} has ${rivals.length} lists that are equally likely. Choose one:${choicesAmong(reading, rivals)}`,
    };
  return planForGroup(reading, best);
}
