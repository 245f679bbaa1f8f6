import type { AnyNode, Document, Element } from 'domhandler';
import { mediaUrlOf, select, textOf } from '../../../src/index.js';
import type { ReadPage } from '../FieldReader.js';
import { holdsMoney, holdsSign } from '../price.js';
import { type Name, namesOf } from './names.js';

/** An element, and sums over all that it holds. */
export interface Box {
  element: Element;
  tag: string;
  parent: Box | undefined;
  children: Box[];
  previous: Box | undefined;
  next?: Box;
  /** The first box in it that shows a date. */
  dated?: Box;
  /** Its place among the page's boxes, and the place after its last descendant. */
  index: number;
  end: number;
  /** How much visible text the page has before it. */
  offset: number;
  names: Name[];
  /** Its class, id and the like, as words in lower case. */
  hints: string;
  /** The same for boxes whose ancestors are alike. */
  path: number;
  /** Which kinds of element it holds, as bits. */
  shape: number;
  /** Characters: all, those in links, and those directly in it. */
  text: number;
  linkText: number;
  ownText: number;
  images: number;
  headings: number;
  moneySigns: number;
  dates: number;
  people: number;
  controls: number;
  /** The absolute URL of a link. */
  href: string | undefined;
  /** Its links are those of the outline from `firstLink` up to `endLink`. */
  firstLink: number;
  endLink: number;
  isHidden: boolean;
  /** 1 in the page's content, and less in menus, sidebars and the like. */
  weight: number;
  /** Whether it lies in readers' comments on what the heading names. */
  inComments: boolean;
}

/** The weight of what the page itself marks as a menu, a sidebar or the like. */
export const FRAME_WEIGHT = 0.1;
const EMPTY = /^(script|style|template|svg|head|select|textarea|iframe)$/;
const FRAME_TAGS = /^(nav|aside|footer|dialog)$/;
const FRAME_ROLES = /^(navigation|banner|contentinfo|complementary|menu|menubar|dialog|search)$/;
const FRAME_HINTS =
  /\b(nav|navbar|navigation|menu|megamenu|submenu|dropdown|footer|sidebar|breadcrumbs?|cookies?|modal|drawer|minicart|pagination|pager|filters?|facets?|toc)\b/;
const ASIDE_HINTS =
  /\b(related|recommend\w*|similar|upsells?|cross ?sells?|carousel|slider|swiper|popular|trending|recently|promo|social|share)\b/;
const COMMENT_HINTS = /(?<!\b(has|no|with) )\bcomments?\b(?! (open|closed|enabled))/;
const PERSON_HINTS =
  /\b(author|autor|auteur|byline|user ?name|user|poster|avatar|postauthor|creator|member|nick(name)?|profile|postprofile|hnuser)\b/;
export const PERSON_URL =
  /[/?&](authors?|autor|users?|members?|memberlist|profiles?|profil|people|mitglied(er)?|membre|u|showuser|user_?id)[/.=_-](?!log_?-?(in|out)|sign|regist)|\/[@~]\w/i;
export const DATE_LIKE =
  /\d[-/.]\d\d?[-/.]\d\d|\b\d\d?:\d\d\b|\p{L}{3}\.?,? (\d\d?(\w\w)?,? )?(19|20)\d\d\b|\d ?[年년]|\bago\b|\b(vor|hace|il y a) \d/u;
const HIDING_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden/i;
const SUMS = ['text', 'linkText', 'images', 'headings', 'moneySigns', 'dates', 'people', 'controls'] as const;

export type Sum = (typeof SUMS)[number];

export const holds = (outer: Box, inner: Box): boolean => outer.index <= inner.index && inner.index < outer.end;
export const overlap = (a: Box, b: Box): boolean => holds(a, b) || holds(b, a);
/** Whether it has at most so many characters. Reading it also costs time for each element, however empty. */
export const isShort = ({ text, index, end }: Box, most: number): boolean => text <= most && end - index <= 50 + most;
export const isHeading = ({ tag }: Box): boolean => /^h[1-6]$/.test(tag);
export const isPerson = (box: Box): boolean => PERSON_HINTS.test(box.hints) || PERSON_URL.test(box.href ?? '');

export function followsBy({ element: { prev } }: Box): boolean {
  return prev?.type === 'text' && /(^|\s)(by|von|par|por|door|av|от):?$/i.test(prev.data.trimEnd().slice(-8));
}

/** The box and those around it, from the inside out, at most `count`. */
export function around(box: Box | undefined, count: number = Number.POSITIVE_INFINITY): Box[] {
  const boxes: Box[] = [];
  for (let next = box; next && boxes.length < count; next = next.parent) boxes.push(next);
  return boxes;
}

function hintsOf({ attribs }: Element): string {
  const { class: classes, id, itemprop, rel } = attribs;
  const all = [classes, id, itemprop, rel, attribs['data-testid'], attribs['data-test']].filter(Boolean).join(' ');
  return all.replace(/(?<=[a-z])(?=[A-Z])|[-_]+/g, ' ').toLowerCase();
}

function bitOf(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (hash * 33 + text.charCodeAt(at)) | 0;
  return 1 << ((hash >>> 0) % 31);
}

/** A page's elements in document order, measured once. */
export class Outline {
  readonly boxes: Box[] = [];
  readonly links: Box[] = [];
  /** The heading that says what the page is about. */
  readonly heading: Box | undefined;
  readonly #byElement = new Map<AnyNode, Box>();
  readonly #texts = new Map<Box, string>();
  readonly #names = new Map<string, Name[]>();
  readonly #paths = new Map<string, number>();
  #offset = 0;

  constructor(
    readonly root: Document,
    readonly page: ReadPage,
  ) {
    for (const body of select(root, 'body').slice(0, 1)) this.#add(body, undefined, false);
    this.heading = this.#findHeading();
    for (const box of this.boxes) {
      box.weight = Math.min(box.parent?.weight ?? 1, this.#weightOf(box));
      box.inComments =
        box.parent?.inComments || (COMMENT_HINTS.test(box.hints) && !(this.heading && holds(box, this.heading)));
    }
  }

  boxOf(element: AnyNode | undefined): Box | undefined {
    return element && this.#byElement.get(element);
  }

  textOf(box: Box): string {
    if (!this.#texts.has(box)) this.#texts.set(box, textOf(box.element));
    return this.#texts.get(box) as string;
  }

  inside(box: Box): Box[] {
    return this.boxes.slice(box.index, box.end);
  }

  select(query: string, scope?: Box): Box[] {
    return select(scope?.element ?? this.root, query).flatMap((element) => this.#byElement.get(element) ?? []);
  }

  #add(element: Element, parent: Box | undefined, isInLink: boolean): Box {
    const box = this.#open(element, parent);
    const inLink = isInLink || (box.tag === 'a' && 'href' in element.attribs);
    for (const node of EMPTY.test(box.tag) ? [] : element.children) {
      if (node.type === 'text') this.#addText(box, node.data, inLink);
      if (!('attribs' in node)) continue;
      const child = this.#add(node, box, inLink);
      box.children.push(child);
      if (child.previous) child.previous.next = child;
      if (child.isHidden && !box.isHidden) continue;
      for (const sum of SUMS) box[sum] += child[sum];
      if (child.dates > 0) box.dated ??= child.dated ?? child;
      box.shape |= child.shape | bitOf(child.tag);
    }
    box.end = this.boxes.length;
    box.endLink = this.links.length;
    return box;
  }

  #open(element: Element, parent: Box | undefined): Box {
    const { name: tag, attribs } = element;
    const names = namesOf(element, this.#names);
    const key = `${parent?.path} ${parent?.names.find(({ selector }) => !selector.includes('#'))?.selector} ${tag}`;
    if (!this.#paths.has(key)) this.#paths.set(key, this.#paths.size);
    const href = tag === 'a' && attribs.href !== undefined ? this.page.resolve(attribs.href) : undefined;
    const box: Box = {
      element,
      tag,
      parent,
      names,
      children: [],
      previous: parent?.children.at(-1),
      index: this.boxes.length,
      end: 0,
      offset: this.#offset,
      hints: parent ? hintsOf(element) : '',
      path: this.#paths.get(key) as number,
      shape: 0,
      text: 0,
      linkText: 0,
      ownText: 0,
      moneySigns: 0,
      people: 0,
      images: Number(tag === 'img' || (attribs.style?.includes('url(') === true && mediaUrlOf(element) !== undefined)),
      headings: Number(/^h[1-6]$/.test(tag)),
      dates: Number(
        tag === 'time' ||
          'datetime' in attribs ||
          /^\d{4}-\d\d-\d\d[T ]\d/.test(attribs.title ?? attribs.content ?? ''),
      ),
      controls: Number(/^(input|select|textarea)$/.test(tag) && attribs.type !== 'hidden'),
      href: href && /^(https?|ftp|file):/.test(href) ? href : undefined,
      firstLink: this.links.length,
      endLink: 0,
      isHidden:
        parent !== undefined && (parent.isHidden || 'hidden' in attribs || HIDING_STYLE.test(attribs.style ?? '')),
      weight: 1,
      inComments: false,
    };
    box.people = Number(isPerson(box) || followsBy(box));
    this.boxes.push(box);
    this.#byElement.set(element, box);
    if (box.href) this.links.push(box);
    return box;
  }

  #addText(box: Box, data: string, isInLink: boolean): void {
    const text = data.replace(/\s+/g, ' ').trim();
    if (text === '') return;
    box.text += text.length;
    box.ownText += text.length;
    if (isInLink) box.linkText += text.length;
    if (!box.isHidden) this.#offset += text.length;
    if (text.length <= 40 && (text.length <= 4 ? holdsSign(text) && text !== 'Fr' : holdsMoney(text))) box.moneySigns++;
    if (
      text.length <= 100 &&
      (DATE_LIKE.test(text) || (text.length < 30 && /\b(date|datum|time(stamp|ago)?)\b/.test(box.hints)))
    )
      box.dates++;
  }

  /** Of the top headings, the one that shares most with the title. A logo's links to the home page. */
  #findHeading(): Box | undefined {
    const [title] = select(this.root, 'title');
    const words = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
    const titleWords = words(title ? textOf(title) : '');
    let best: [Box | undefined, number] = [undefined, 0.9];
    for (const box of this.boxes) {
      if (!/^h[1-3]$/.test(box.tag) || box.text === 0 || !isShort(box, 300)) continue;
      const own = words(this.textOf(box));
      const shared = own.filter((word) => titleWords.includes(word)).length;
      const link = this.links[box.firstLink];
      const isLogo =
        /\b(logo|site|brand)\b/.test(box.hints) ||
        (box.linkText > 0 &&
          link &&
          holds(box, link) &&
          new URL(link.href as string).pathname === '/' &&
          !link.href?.includes('?'));
      const score =
        (box.tag === 'h1' ? 1 : 0) +
        (2 * shared) / (own.length + titleWords.length || 1) +
        (own[0] === titleWords[0] && shared === own.length ? 0.6 : 0) -
        (isLogo ? 1.5 : 0) -
        (box.isHidden ? 0.5 : 0);
      if (score > best[1]) best = [box, score];
    }
    // Without a heading, it is the text with which the title begins.
    const start = title ? textOf(title) : '';
    const isTitle = (box: Box): boolean =>
      box.ownText > 8 &&
      box.text <= start.length &&
      box.linkText === 0 &&
      !box.isHidden &&
      box.text * 3 > start.length &&
      start.startsWith(this.textOf(box));
    return best[0] ?? this.boxes.findLast((box) => box.offset < this.#offset / 2 && isTitle(box));
  }

  #weightOf(box: Box): number {
    if (this.heading && holds(box, this.heading)) return 1;
    if (box.isHidden) return 0.3;
    const { role = '' } = box.element.attribs;
    const isBanner =
      box.tag === 'header' && around(box.parent, 3).some(({ tag }) => tag === 'body') && box.parent?.tag !== 'article';
    if (FRAME_TAGS.test(box.tag) || FRAME_ROLES.test(role) || isBanner) return FRAME_WEIGHT;
    // A wrapper's class may name what stands beside the content, as `with-sidebar` does.
    if (box.tag === 'main' || (box.text - box.linkText) * 2 > this.boxes[0].text - this.boxes[0].linkText) return 1;
    if (
      box.moneySigns > 3 &&
      box.images > 3 &&
      box.moneySigns > this.boxes[0].moneySigns * 0.7 &&
      !ASIDE_HINTS.test(box.hints)
    )
      return 1;
    const hints = box.hints.replace(/\b(with|has|no|tag|category) \w+/g, '');
    return FRAME_HINTS.test(hints) ? 0.25 : ASIDE_HINTS.test(hints) ? 0.4 : 1;
  }
}
