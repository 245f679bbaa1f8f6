// Whether a page is about one product or article, whatever lists it also has.
import { select } from '../../../src/index.js';
import { findGroups, firsts, type Group, shareWith, steadiness, textIn } from './groups.js';
import { localeOf } from './locale.js';
import { around, type Box, holds, type Outline } from './Outline.js';
import { ARTICLES, PageFields, PRODUCTS } from './pageFields.js';
import { fieldReaderOf, type ReadField } from './plan.js';
import { PRICE } from './shownPrice.js';
import { isCodedProduct } from './sku.js';
import { shareOf, sum } from './statistics.js';

/** From this score on, a list is more than a few teasers. */
const STRONG = 35;
const BUYS =
  /add.?to.?(cart|basket|bag)|buy.?(now|box)|warenkorb|panier|carrito|carrello|carrinho|winkelwagen|koszyk|kosik|корзин|купить|加入購物車|加入购物车|カートに|\b(buy|kaufen|acheter|comprar|acquista|kopen|köp|koupit|kúpiť|sepete)\b/i;

export interface Reading {
  outline: Outline;
  locale: string | null;
  read: ReadField;
  groups: Group[];
  page: PageFields;
  /** Whether the page says that it is a discussion, and has posts. */
  isForum: boolean;
  subject?: 'product' | 'article';
}

/** Whether the items lead to other pages and say little themselves, unlike the sections of an article. */
function areTeasers(group: Group): boolean {
  const isTeaser = (link: Box | undefined): boolean => link !== undefined && (link.parent as Box).ownText < 40;
  const isTitled = shareOf(
    group.links,
    (link) =>
      link &&
      (link.headings > 0 || around(link, 3).some(({ headings, text }) => headings > 0 && text < link.text + 10)),
  );
  return (
    shareOf(group.links, isTeaser) > 0.6 &&
    (textIn(group) / group.items.length < 700 || (isTitled > 0.8 && group.items[0].length === 1))
  );
}

const firstBelowHeading = ({ heading }: Outline, group: Group): Box | undefined =>
  firsts(group).find(({ index }) => index > (heading?.index ?? -1));

/** Whether the page has a button to buy with, outside the items of `priced`. */
function canBeBought({ outline, page }: Reading, priced: Box[]): boolean {
  const inItems = new Set(priced.flatMap((item) => outline.inside(item)));
  return outline.boxes.some((box) => {
    if (!/^(form|button|input|a)$/.test(box.tag) || !page.isOwn(box) || inItems.has(box)) return false;
    const { action = '', name = '', value = '' } = box.element.attribs;
    return BUYS.test(`${box.hints} ${action} ${name} ${value} ${box.text < 40 ? outline.textOf(box) : ''}`);
  });
}

function isProduct(reading: Reading): boolean {
  const {
    outline,
    page,
    groups: [list],
  } = reading;
  const { root, heading } = outline;
  const price = page.shownPrice;
  const next = list && firstBelowHeading(outline, list);
  const isShelf = next && shareWith(list.items, 'moneySigns') > 0.5 && shareOf(list.links, Boolean) > 0.5;
  const priceLeads = price !== undefined && (!isShelf || price.index < next.index);
  const isDeclared =
    PRODUCTS.includes(page.type ?? '') ||
    outline.select('[itemtype$=/Product]').some((box) => heading && holds(box, heading)) ||
    select(root, 'meta[property=og:type][content~=(?i)(^|:)product(.item)?$]').length > 0;
  if (!reading.isForum && isCodedProduct(page)) return true;
  // A category may be declared as one product, with the range of its prices.
  if (isDeclared) return priceLeads || !isShelf || next.weight < 1 || page.distanceTo(next) > 1500;
  if (list?.isThread && page.distanceTo(firsts(list)[0]) < (price ? page.distanceTo(price) : 1000)) return false;
  if (reading.isForum) return false;
  if (
    !price ||
    !priceLeads ||
    (heading && price !== heading && holds(heading, price) && !PRICE.test(price.hints)) ||
    price === heading
  )
    return false;
  const priced = list && list.items.length > 2 && shareWith(list.items, 'moneySigns') > 0.7 ? list.items.flat() : [];
  const [isBought, isNamed] = [canBeBought(reading, priced), around(price, 3).some(({ hints }) => PRICE.test(hints))];
  if (!isBought && priced.some((item) => holds(item, price))) return false;
  if (next && list.score > STRONG / 2 && price.index > next.index && areTeasers(list))
    return isBought && isNamed && !isShelf;
  if (page.distanceTo(price) > (isBought ? 3000 : isNamed ? 600 : 150)) return false;
  // One banner's price does not outweigh a full shelf.
  if (isShelf && list.score > 3 * STRONG && !isBought) return false;
  return isBought || !next || list.score < STRONG || (isNamed && (!isShelf || page.distanceTo(next) > 400));
}

/** Whether the posts are comments that stand apart from the heading's `<article>`, which may have been taken for the first. */
function areCommentsOnArticle({ heading }: Outline, group: Group): boolean {
  const article = around(heading).find(({ tag }) => tag === 'article');
  if (!article || !heading || article.text - article.linkText < heading.text + 60) return false;
  const posts = firsts(group).filter((box) => box !== article);
  return group.isThread && posts.every((box) => !holds(article, box) && box.inComments);
}

/** Whether the page has a date of its own: near its heading, or beside its writer's name, as below its text. */
function hasOwnDate({ outline, page }: Reading, leading: Box | undefined): boolean {
  const dates = outline.boxes.filter((box) => box.dates > 0 && box.text < 100 && page.isOwn(box));
  const isSigned = (date: Box): boolean => around(date, 5).some(({ text, people }) => text < 150 && people > 0);
  return dates.some((box) => (page.distanceTo(box) < 300 || isSigned(box)) && (!leading || box.end <= leading.index));
}

function isArticle(reading: Reading): boolean {
  const { outline, page, groups, isForum } = reading;
  if (isForum) return false;
  const { heading, boxes } = outline;
  const [list] = groups;
  if (list && areCommentsOnArticle(outline, list)) return true;
  /** The length of the paragraphs from the heading up to a box. */
  const proseBefore = (end?: Box): number =>
    sum(boxes.slice(heading?.index, end?.index).map((box) => (box.ownText >= 40 && page.isOwn(box) ? box.ownText : 0)));
  const inArticle = around(heading).some(({ tag }) => tag === 'article');
  const isDeclared = ARTICLES.includes(page.type ?? '');
  const leading = list && firstBelowHeading(outline, list);
  const showsDate = hasOwnDate(reading, leading);
  const isDated = showsDate || select(outline.root, 'meta[property=article:published_time]').length > 0;
  const prose = proseBefore();
  if (!list) return isDeclared || prose > (inArticle || isDated ? 20 : 1200);
  const before = proseBefore(leading);
  if (list.isThread) {
    const areComments = around(firsts(list)[0], 4).some(({ hints }) => /\bcomment/.test(hints));
    const opensThread = heading && firsts(list).some((box) => holds(box, heading));
    // A few lines with many answers open a thread.
    const least = inArticle || isDeclared ? 20 : showsDate ? Math.min(600, 20 * list.items.length) : 600;
    return areComments && !opensThread && before > least;
  }
  const isMarked = isDeclared || isDated;
  if (areTeasers(list)) {
    // Linked pictures, headings or rows amid a dated text illustrate it.
    const areBare = shareWith(list.items, 'dates') < 0.5 && shareWith(list.items, 'moneySigns') < 0.7;
    if (showsDate && areBare && prose > Math.max(1200, textIn(list) * 1.5)) return true;
    if (list.score < STRONG && shareWith(list.items, 'moneySigns') < 0.7)
      return prose > (isMarked ? Math.min(textIn(list) / 2, 300) : Math.max(1200, textIn(list) * 1.5));
    return isMarked
      ? before > Math.min(1500, Math.max(800, textIn(list) / 2))
      : before > Math.max(3000, textIn(list) * 1.5);
  }
  const [first] = firsts(list);
  const { end } = list.items.flat().at(-1) as Box;
  const isInList = (box: Box): boolean => box.index >= first.index && box.index < end;
  const beside = sum(boxes.map((box) => (box.ownText >= 40 && !isInList(box) && page.isOwn(box) ? box.ownText : 0)));
  if (first.tag === 'tr' || shareWith(list.items, 'moneySigns') > 0.7)
    return beside > Math.max(isMarked ? 600 : 1500, textIn(list));
  return isMarked
    ? prose > 300
    : beside > Math.max(1200, textIn(list) / 2) || (/^(p|h\d)$/.test(first.tag) && prose > 3000);
}

function isDiscussion(outline: Outline, thread: Group): boolean {
  const { root, page } = outline;
  const declared =
    'script[type=application/ld+json]:containsData(DiscussionForumPosting), script[type=application/ld+json]:containsData(QAPage), [itemtype~=DiscussionForumPosting|QAPage]';
  const isNamedSo = /for[ou]m|thread|topic|discussion|communit|\/questions?\//i.test(page.url);
  return (isNamedSo && !areCommentsOnArticle(outline, thread)) || select(root, declared).length > 0;
}

export function readPage(outline: Outline, givenLocale: string | null): Reading {
  const locale = givenLocale ?? localeOf(outline);
  const read = fieldReaderOf(outline.page, locale);
  const found = findGroups(outline);
  const posts = found.find(({ isThread, score }) => isThread && score > found[0].score * 0.4);
  const thread = posts && isDiscussion(outline, posts) ? posts : undefined;
  const groups = thread ? [thread, ...found.filter((group) => group !== thread)] : found;
  const { heading } = outline;
  const holdsHeading = (group: Group): boolean =>
    heading?.linkText === 0 && firsts(group).some((box) => holds(box, heading));
  const aboutOthers = groups.filter(
    (group) =>
      (group.isThread ||
        (areTeasers(group) && steadiness(group.links, group.items) > (group.items.length < 5 ? 0.9 : 0.55))) &&
      !holdsHeading(group),
  );
  const page = new PageFields(
    outline,
    read,
    aboutOthers.flatMap(({ items }) => items.flat()),
  );
  const reading: Reading = { outline, locale, read, groups, page, isForum: thread !== undefined };
  return { ...reading, subject: isProduct(reading) ? 'product' : isArticle(reading) ? 'article' : undefined };
}
