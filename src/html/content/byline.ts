// Who wrote a page and when: from its structured data, its `<meta>` tags, or the line beside its title.
import type { Element } from 'domhandler';
import { decodeReferences } from '../links/excerpt.js';
import { Escaping } from '../links/html/codes.js';
import { isElement } from '../select/tree.js';
import { textOf } from '../select/visibleText.js';
import type { Box } from './Box.js';
import { isBanner } from './banner.js';
import { isoDate } from './isoDate.js';
import type { Outline } from './Outline.js';
import { Role } from './roles.js';

export interface Byline {
  /** Several are joined by commas. */
  author: string | null;
  /** When it was published, or else changed, in ISO 8601. */
  date: string | null;
}

const WORK = /Article|Posting|Report|Recipe|Review$|HowTo|Question/;
const AUTHOR_METAS = [
  'citation_author',
  'article:author',
  'author',
  'dc.creator',
  'dcterms.creator',
  'parsely-author',
  'sailthru.author',
  'byl',
];
const DATE_METAS = [
  'article:published_time',
  'citation_publication_date',
  'citation_date',
  'datepublished',
  'dcterms.issued',
  'dc.date.issued',
  'dcterms.created',
  'dc.date',
  'dcterms.date',
  'date',
  'pubdate',
  'publish-date',
  'publish_date',
  'parsely-pub-date',
  'sailthru.date',
];
const LONGEST_NAME = 100;
const MOST_NAMES = 20;
/** Only so many of a page's authors and dates are looked at. */
const MOST_CANDIDATES = 40;
const ELSEWHERE = Role.COMMENTS | Role.NAVIGATION | Role.SIDEBAR;
const ITEM_CLASS = /(?:^|\s)(?:hentry|h-entry|card|post-preview|teaser)(?:\s|$)/;

type Data = Record<string, unknown>;

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value]);
const isData = (value: unknown): value is Data => typeof value === 'object' && value !== null;

function joinNames(names: unknown[]): string | null {
  const tidy = names
    .filter((name): name is string => typeof name === 'string' && name.length <= LONGEST_NAME)
    .map((name) =>
      // Templates escape their JSON-LD as if it were HTML.
      decodeReferences(name, Escaping.ATTRIBUTE)
        .replace(/[\s\p{Cc}]+/gu, ' ')
        .trim()
        .replace(/^(?:(?:\w+ )?by:?|authors?:|von|par|por) |,$/gi, ''),
    )
    .filter((name) => /\p{L}/u.test(name) && !/^(?:https?:|\/|(?:(?:written|posted) )?by:?$|authors?:?$)/i.test(name));
  return [...new Set(tidy)].slice(0, MOST_NAMES).join(', ') || null;
}

const firstDate = (values: unknown[]): string | null =>
  values.reduce<string | null>((found, value) => found ?? (typeof value === 'string' ? isoDate(value) : null), null);

function itemsOf({ children: [content] }: Element): Data[] {
  try {
    const tops = listOf(JSON.parse(content?.type === 'text' ? content.data : '')).filter(isData);
    return tops.flatMap((top) => [top, ...listOf(top['@graph']), top.mainEntity]).filter(isData);
  } catch {
    return [];
  }
}

function fromLinkedData(elements: Element[]): Byline {
  const scripts = elements.filter(({ name, attribs }) => name === 'script' && attribs.type === 'application/ld+json');
  const items = scripts.flatMap(itemsOf);
  const work = items.find((item) => listOf(item['@type']).some((type) => typeof type === 'string' && WORK.test(type)));
  const nameOf = (author: unknown): unknown =>
    isData(author)
      ? (author.name ?? items.find((item) => item['@id'] === author['@id'] && author['@id'])?.name)
      : author;
  return {
    author: joinNames(listOf(work?.author).slice(0, MOST_NAMES).map(nameOf)),
    date: firstDate([work?.datePublished, work?.dateCreated]),
  };
}

function metasOf(elements: Element[]): (name: string) => string[] {
  const contents = new Map<string, string[]>();
  for (const { name, attribs } of elements) {
    const key = name === 'meta' ? (attribs.property ?? attribs.name ?? attribs.itemprop)?.toLowerCase() : undefined;
    if (key && attribs.content) contents.get(key)?.push(attribs.content) ?? contents.set(key, [attribs.content]);
  }
  return (name) => contents.get(name) ?? [];
}

/** Not in a comment, a teaser for another page, a sidebar, or the site's header or footer. */
function belongsTo(title: Box, box: Box): boolean {
  let isInFooter = false;
  let up = box;
  for (; up.parent && !up.holds(title); up = up.parent) {
    if (up.is(ELSEWHERE) || up.naming.cue === 'related') return false;
    if (up.index < title.index && isBanner(up)) return false;
    const isItem = up.name === 'article' || ITEM_CLASS.test(up.element.attribs.class ?? '');
    if (isItem && up.index > title.index && up.heading) return false;
    if (up.heading && up.heading.links > up.heading.jumps && up !== box) return false;
    isInFooter ||= up.is(Role.CHROME);
  }
  return !isInFooter || up.name === 'article' || up.is(Role.MAIN);
}

function isAuthor({ element: { attribs }, naming }: Box): boolean {
  return (
    attribs.rel === 'author' ||
    attribs.itemprop === 'author' ||
    naming.cue === 'author' ||
    naming.cue === 'byline' ||
    attribs.class === 'authors'
  );
}

function isDate({ name, element: { attribs }, naming }: Box): boolean {
  return (
    name === 'time' ||
    attribs.itemprop === 'datePublished' ||
    (naming.cue !== '' && /^(?:date|timestamp|byline|meta)/.test(naming.cue))
  );
}

/** The names in a byline: those that are marked or linked, or else its words before the date. */
function namesIn({ boxes }: Outline, line: Box): string[] {
  const parts = boxes.slice(line.index, Math.min(line.end, line.index + MOST_CANDIDATES));
  const isName = ({ element: { attribs } }: Box): boolean =>
    attribs.itemprop === 'name' ||
    attribs.rel === 'author' ||
    /(?:^|[\s_-])(?:name|fn)(?:\s|$)|author[-_]?name/i.test(attribs.class ?? '');
  const marked = parts.filter(isName);
  const linked = parts.filter(
    ({ href }) =>
      href !== undefined && /author|user|people|profile|staff|~|@/i.test(href) && !href.startsWith('mailto:'),
  );
  const named = marked.length > 0 ? marked.filter((box, at) => !box.holds(marked[at + 1])) : linked;
  if (named.length > 0) return named.map(({ element }) => element.attribs.content ?? textOf(element));
  const text = line.element.attribs.content ?? textOf(line.element);
  const words = text.slice(0, 2 * LONGEST_NAME).replace(/^.{0,40}?\bby:? /i, '');
  return [words.split(/\s*(?:[|·•—–]| - |,? (?:on|in|published|updated|posted)\b|,? (?:\p{L}+\.? \d|\d))/iu)[0]].filter(
    (name) => !/\d/.test(name),
  );
}

function fromMarkup(outline: Outline): Byline {
  const { boxes } = outline;
  const titles = boxes.filter((box) => box.name === 'h1');
  const title = titles.find((box) => box.linkText < box.text) ?? titles[0];
  const marked = boxes.filter((box) => !box.inCode && (isAuthor(box) || isDate(box)));
  let article: Box | undefined = title;
  while (article && article.name !== 'article' && !article.is(Role.MAIN)) article = article.parent;
  const near = (test: (box: Box) => boolean): Box[] => {
    if (!title) return [];
    const found = marked
      .filter((box) => !box.table?.exhibits && test(box) && !box.holds(title))
      .slice(0, MOST_CANDIDATES)
      .filter((box) => belongsTo(title, box));
    const within = found.filter((box) => article?.holds(box));
    return within.length > 0 ? within : found;
  };
  const authors = near(isAuthor)
    .map((box) => joinNames(namesIn(outline, box)))
    .filter(Boolean);
  const dates = near(isDate).filter(
    (box) => !box.isWording || box.block?.is(Role.DETAILS) || (box.block && box.block.text < LONGEST_NAME),
  );
  const stated = dates.flatMap(({ element }) => element.attribs.datetime ?? element.attribs.content ?? []);
  const shown = dates.map(({ element }) => textOf(element));
  // A page of many names or dates is a list of other works.
  return {
    author: new Set(authors).size > 3 ? null : (authors[0] ?? null),
    date: new Set(stated).size > 3 || new Set(shown).size > 6 ? null : firstDate([...stated, ...shown]),
  };
}

export function bylineOf(outline: Outline): Byline {
  const head = outline.unread.find(({ name }) => name === 'head')?.children.filter(isElement) ?? [];
  const elements = [
    ...head,
    ...outline.unread,
    ...outline.boxes.filter((box) => box.name === 'meta' && !box.element.attribs.itemprop).map((box) => box.element),
  ];
  const data = fromLinkedData(elements);
  const meta = metasOf(elements);
  const author = data.author ?? AUTHOR_METAS.map((name) => joinNames(meta(name))).find(Boolean);
  const date = data.date ?? firstDate(DATE_METAS.flatMap(meta));
  const shown = author && date ? undefined : fromMarkup(outline);
  return {
    author: author ?? shown?.author ?? null,
    date: date ?? shown?.date ?? firstDate(meta('article:modified_time')),
  };
}
