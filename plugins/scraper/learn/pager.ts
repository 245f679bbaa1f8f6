import { select } from '../../../src/index.js';
import { BARE_TAG, quotedPattern, writtenPart } from './names.js';
import { around, type Box, holds, type Outline } from './Outline.js';
import { pageOf } from './ownLinks.js';
import { selectorForFirst } from './selectors.js';

export const REL_NEXT = 'a[rel=next], link[rel=next]';
const NEXT_WORDS =
  /^\W*(next|older|more|load more|show more|weiter|vor(wärts)?|nächste|ältere|suivante?|page suivante|siguiente|successiv[ao]|avanti|próxim[ao]|seguinte|volgende|nästa|neste|næste|następna|dalej|další|далее|след\p{L}*|впер[её]д|sonraki|次|下一?页|下一?頁|다음)(?![a-z])/iu;
const PAGE_NUMBER = /^(?:(?:page|seite|p[aá]gina|sida|strona) ?)?(\d{1,4})$/i;
const PAGE_WORD =
  /(go to )?(the )?\b(page|seite|p[aá]gina|sida|strona|posts|replies|comments|messages)\b|страница|\d+/giu;
const ARROW = /^[>›→»▶⟩❯]{1,2}$/;
const CURRENT = '[aria-current], .current, .active, .selected, [class*=current], [class*=active]';
const PAGE_PARAMETER =
  /(?:[?&;](?:\w*page\w*|p|pg|seite|pagina|start|offset|from|skip|after|before|cursor)=|\/(?:page|seite|pagina|p)[/_-]?(?=\d))/i;

/** A larger number in an address is an id. */
const MOST_PAGE_NUMBER = 100;

const withoutNumbers = (url: string): string => url.replace(/\d+/g, '');
const labelOf = (outline: Outline, link: Box): string => {
  const { attribs } = link.element;
  return (
    outline.textOf(link) || attribs['aria-label'] || attribs.title || select(link.element, 'img')[0]?.attribs.alt || ''
  );
};

/** Whether the address is the page's own with a page number added or raised by one, as `2.html` is after `1.html`. */
function countsUp(url: string, href: string): boolean {
  const [own, other] = [url, href].map((each) => {
    const { pathname, search } = new URL(each);
    return (pathname + search).match(/\d+/g) ?? ([] as string[]);
  });
  const at = other.findIndex((number, index) => number !== own[index]);
  const isAdded = other.length > own.length;
  const before = isAdded ? 1 : Number(own[at]);
  return (
    href.startsWith(new URL('.', url).href.replace(/\d+\/$/, '')) &&
    before < MOST_PAGE_NUMBER &&
    Number(other[at]) === before + 1 &&
    other.slice(at + 1).join() === own.slice(isAdded ? at : at + 1).join() &&
    (isAdded || withoutNumbers(href) === withoutNumbers(url))
  );
}

/** Whether the address is the page's own and more. One that says "next" has the server look for the next thread. */
function continues(url: string, href: string): boolean {
  const stem = url.replace(/(index)?\.[a-z]{3,5}$|\/$/, '');
  const rest = href.slice(stem.length);
  return (
    href.startsWith(stem) && (stem.endsWith('/') || /^[\W_]/.test(rest)) && /\w/.test(rest) && !/next|prev/i.test(rest)
  );
}

const rowOf = (link: Box): Box | undefined => around(link, 4).find((box) => box.text > link.text);

/** Of a row of page numbers, the link to the one after the page's own, which is the number that links nowhere else. */
function numberedNext(outline: Outline, links: Box[]): Box | undefined {
  const { url } = outline.page;
  const numberOf = (box: Box): number =>
    box.text <= 12 ? Number(PAGE_NUMBER.exec(outline.textOf(box))?.[1]) : Number.NaN;
  const isOwn = (box: Box): boolean =>
    /\b(current|active|selected)\b/.test(box.hints) || 'aria-current' in box.element.attribs;
  const isFirstPage = (href: string): boolean =>
    !/\d/.test(new URL(url).search) && (PAGE_PARAMETER.test(href) || pageOf(href).split('?')[0] === url.split('?')[0]);
  const found = links.filter((link) => {
    const own = numberOf(link) - 1;
    const row = own > 0 && /\d/.test(link.href as string) ? rowOf(link) : undefined;
    if (!row || row.text > 300 || around(link, 5).some(({ hints }) => /calendar|rating|size/.test(hints))) return false;
    const before = outline.inside(row).filter((box) => box.index < link.index && numberOf(box) === own);
    if (before.length === 0) return new RegExp(`(^|\\D)${own}\\D{1,4}${own + 1}(\\D|$)`).test(outline.textOf(row));
    const away = before.find(({ href }) => href && pageOf(href) !== url)?.href;
    return away === undefined || before.some(isOwn) || (own === 1 && isFirstPage(away));
  });
  return found.find(({ href }) => PAGE_PARAMETER.test(href as string)) ?? found.at(-1);
}

function* selectorsFor(outline: Outline, link: Box): Iterable<string> {
  const { attribs } = link.element;
  if (/\bnext\b/.test(attribs.rel ?? '')) yield 'a[rel*=next]';
  for (const box of around(link, 2)) {
    const tail = box === link ? '' : ' > a';
    for (const name of (box.element.attribs.class ?? '').split(/\s+/)) {
      const written = writtenPart(name);
      if (/next|older/i.test(written) || (/prev/i.test(written) && NEXT_WORDS.test(labelOf(outline, link))))
        yield `${box.tag}${written === name ? `.${name}` : `[class*=${written}]`}${tail}`;
    }
  }
  for (const name of ['aria-label', 'title'])
    if (/^[\p{L} ]+$/u.test(attribs[name] ?? '')) yield `a[${name}=${attribs[name]}]`;
  const text = outline.textOf(link);
  if (text !== '' && !/^\d+$/.test(text)) {
    const query = `a:matches(^\\s*${quotedPattern(text).replace(/\d+/g, '\\d+').replaceAll(' ', '\\s*').replace(/['"]/g, '.')}\\s*$)`;
    if (/\d/.test(text) && !NEXT_WORDS.test(text)) return;
    yield query;
    yield `${selectorForFirst(outline, rowOf(link) ?? link)} ${query}`;
  }
  const [image] = select(link.element, 'img[alt], [class~=next|right]');
  const mark =
    image &&
    (image.name === 'img'
      ? `img[alt=${image.attribs.alt}]`
      : `.${image.attribs.class.split(/\s+/).find((name) => /next|right/.test(name))}`);
  if (mark && /^[\p{L}\d .=[\]_-]+$/u.test(mark)) yield `a:has(${mark})`;
}

/** The link after the marked one, or else every numbered link. Page 1 has been read, under another address. */
function byNumber(outline: Outline, link: Box): string {
  const row = rowOf(link) as Box;
  const scope = selectorForFirst(outline, row);
  const marks = CURRENT.split(', ').flatMap((mark) => [`${mark} + a`, `${mark} + * > a`, `:has(> ${mark}) + * > a`]);
  const findsOnly = (query: string, isAlike: (href: string) => boolean): boolean => {
    const found = outline.select(query);
    return found.includes(link) && found.every(({ href = '' }) => isAlike(href));
  };
  const isNamed = row.names[0].cost < BARE_TAG || (row.parent as Box).names[0].cost < BARE_TAG;
  const after = isNamed
    ? marks.map((mark) => `${scope} ${mark}`).find((query) => findsOnly(query, (href) => href === link.href))
    : undefined;
  const numbers = ':matches(^\\D*(?!1\\s*$)\\d+\\s*$)';
  const [, stem] = /([a-z]+[=/_-]?)\d+\D*$/i.exec(link.element.attribs.href.slice(-60)) ?? [];
  const byAddress = `a[href*=${stem}]${numbers}`;
  const isPage = (href: string): boolean => withoutNumbers(href) === withoutNumbers(link.href as string);
  // A pager above and below the list has one name, and its place among its siblings differs from page to page.
  const byName = [row, row.parent as Box].flatMap(({ names: [{ selector, cost }] }) =>
    cost < BARE_TAG ? [`${selector} a${numbers}`] : [],
  );
  const queries = [...(stem ? [byAddress] : []), ...byName];
  return after ?? queries.find((query) => findsOnly(query, isPage)) ?? `${scope} a${numbers}`;
}

/** `items` are the boxes whose own links turn no page. */
export function findPager(outline: Outline, items: Box[], isThread: boolean): string | undefined {
  const { url } = outline.page;
  const own = new URL(url);
  const inItems = new Set(items.flatMap((item) => outline.links.slice(item.firstLink, item.endLink)));
  const links = outline.links.filter(
    (link) =>
      !inItems.has(link) && pageOf(link.href as string) !== url && new URL(link.href as string).host === own.host,
  );
  const numbered = numberedNext(outline, links);
  const turnsPage = (href: string): boolean =>
    href === numbered?.href || PAGE_PARAMETER.test(href) || (!isThread && withoutNumbers(href) === withoutNumbers(url));
  const stated = select(outline.root, REL_NEXT).flatMap(
    ({ attribs }) => outline.page.resolve(attribs.href ?? '') ?? [],
  );
  // In a thread, "next" may be the next thread.
  if (stated.length > 0 && (!isThread || stated.every((href) => turnsPage(href) || countsUp(url, href))))
    return REL_NEXT;
  const last = items.at(-1) ?? outline.boxes[0];
  const scored = links.flatMap((link): [Box, number][] => {
    const label = link.text < 40 ? labelOf(outline, link) : '';
    const { title = '', 'aria-label': aria = '' } = link.element.attribs;
    const isWorded = [label, title, aria].some(
      (text) => NEXT_WORDS.test(text) && (turnsPage(link.href as string) || !/more/i.test(text)),
    );
    const isNamed = around(link, 2).some(({ hints, text }) => text < 40 && /\bnext\b/.test(hints));
    const isSame =
      link.href === numbered?.href &&
      !/^\D{0,8}\d+$/.test(label) &&
      !/last|letzte/i.test(label + title + aria + link.hints);
    const href = link.href as string;
    // "Next" says less than "Next topic" does, so the address decides.
    const isBare = [label, title, aria].every((text) => !/\p{L}\P{L}+\p{L}/u.test(text.replace(PAGE_WORD, '')));
    const turns = turnsPage(href) || (isBare && (countsUp(url, href) || continues(url, href)));
    const score =
      2 * Number(isWorded) +
      2 * Number(isNamed) +
      (ARROW.test(label) ? 2 - label.length / 4 - Number(label === '»') / 4 : 0) +
      2 * Number(isSame) +
      Number(turns) +
      Number(link.index > last.index && !isThread) / 2;
    const isOther =
      (numbered && href !== numbered.href) ||
      (isThread && !turns) ||
      around(link, 4).some(({ hints }) => /\b(carousel|slider|calendar)\b/.test(hints));
    return score >= 2.5 && !isOther ? [[link, score]] : [];
  });
  for (const [link] of scored.sort((a, b) => b[1] - a[1]).slice(0, 5)) {
    for (const selector of selectorsFor(outline, link)) {
      const found = outline.select(selector);
      if (found.includes(link) && found.every(({ href }) => href === link.href)) return selector;
    }
  }
  if (numbered) return byNumber(outline, numbered);
  const postback = 'a[href*=__doPostBack][href~=Page(\\$|%24)]';
  if (select(outline.root, postback).length > 0) return postback;
  const scripted = outline.boxes.find(
    (box) =>
      /^(a|button)$/.test(box.tag) &&
      !box.href &&
      box.index > last.index &&
      box.offset - last.offset - last.text < 200 &&
      box.text < 30 &&
      NEXT_WORDS.test(outline.textOf(box)) &&
      !items.some((item) => holds(item, box)),
  );
  return scripted && /__doPostBack/.test(scripted.element.attribs.href ?? '')
    ? [...selectorsFor(outline, scripted)][0]
    : undefined;
}
