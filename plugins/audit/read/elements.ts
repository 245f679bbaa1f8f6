import type { AnyNode, Element } from 'domhandler';
import { type Page, select, textOf } from '../../../src/index.js';

const QUERY = 'html, title, meta, link, h1, img, script[type], form[action], [formaction], [aria-level]';
const HTML = 'http://www.w3.org/1999/xhtml';
const INVISIBLE = /display\s*:\s*none|visibility\s*:\s*hidden/i;

export function tidy(text: string | undefined): string {
  return text?.replace(/\s+/g, ' ').trim() ?? '';
}

function hasAbove(element: Element, test: (element: Element) => boolean): boolean {
  for (let node: AnyNode | null = element; node; node = node.parent) if ('attribs' in node && test(node)) return true;
  return false;
}

export function isInTemplate(element: Element): boolean {
  return hasAbove(element, ({ name }) => name === 'template');
}

/** Whether the element is hidden both from sight and from screen readers. */
export function isHidden(element: Element): boolean {
  return hasAbove(
    element,
    ({ name, attribs }) =>
      name === 'template' ||
      (name === 'dialog' && attribs.open === undefined) ||
      attribs.hidden !== undefined ||
      attribs['aria-hidden'] === 'true' ||
      INVISIBLE.test(attribs.style ?? ''),
  );
}

/** What a screen reader says for a link or a heading; empty if nothing. */
export function nameOf(element: Element): string {
  const text = tidy(textOf(element));
  if (text !== '') return text;
  for (const part of select(element, '*')) {
    const { alt, title, 'aria-label': label, 'aria-labelledby': labelId } = part.attribs;
    const own = part.children.map((child) => (child.type === 'text' && part.type === 'tag' ? child.data : '')).join('');
    const name = [label, alt, title, own, labelId].map(tidy).find(Boolean);
    if (name) return name;
  }
  return '';
}

/** The elements that the checks look at, found in one search. */
export class Elements {
  /** Whether an `aria-level` gives some heading its level. */
  readonly hasLevels: boolean;
  readonly #byName = new Map<string, Element[]>();

  constructor(page: Page) {
    const elements = select(page.root, QUERY);
    this.hasLevels = elements.some(({ attribs }) => attribs['aria-level'] !== undefined);
    for (const element of elements) {
      // SVG has a `title` of its own.
      if ((element.namespace ?? HTML) !== HTML || isInTemplate(element)) continue;

      const named = this.#byName.get(element.name);
      if (named) named.push(element);
      else this.#byName.set(element.name, [element]);
    }
  }

  named(name: string): Element[] {
    return this.#byName.get(name) ?? [];
  }

  /** The `content` of each `<meta>` whose attribute has this value, in any case. */
  metas(value: string, attribute: 'name' | 'http-equiv' = 'name'): string[] {
    return this.named('meta')
      .filter(({ attribs }) => attribs[attribute]?.trim().toLowerCase() === value)
      .map(({ attribs }) => tidy(attribs.content));
  }
}
