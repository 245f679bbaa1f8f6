// The little of the DOM that the report uses. TypeScript's own declarations are global, and would let the code that
// runs in Node use browser names unchecked.

import { formatCount } from './format.js';

export type Content = Tag | string;

export interface Tag {
  textContent: string;
  value: string;
  scrollTop: number;
  hidden: boolean;
  open: boolean;
  readonly dataset: Record<string, string>;
  setAttribute(name: string, value: string): void;
  append(...content: Content[]): void;
  replaceChildren(...content: Content[]): void;
  querySelector(selector: string): Tag | null;
  addEventListener(type: string, listener: (event: { target: unknown }) => void, options?: { once: boolean }): void;
  focus(): void;
  click(): void;
  showModal(): void;
  close(): void;
}

declare const document: {
  createElement(name: string): Tag;
  querySelectorAll(selector: string): Iterable<Tag>;
};

export function findAll(selector: string): Tag[] {
  return [...document.querySelectorAll(selector)];
}

/** A string becomes a text node, never markup. */
export function tag(name: string, attributes: Record<string, string>, ...content: Content[]): Tag {
  const created = document.createElement(name);
  for (const [attribute, value] of Object.entries(attributes)) created.setAttribute(attribute, value);
  created.append(...content);
  return created;
}

export function button(label: string, action: () => void): Tag {
  const created = tag('button', { type: 'button' }, label);
  created.addEventListener('click', action);
  return created;
}

const GROWTH = 200;

/** Draws the first items of a list, and more each time that the reader asks. `label` tells of those not yet drawn. */
export function growingList<Item>(
  items: Item[],
  first: number,
  draw: (item: Item) => Tag,
  label: (rest: Item[]) => string = (rest) => `${formatCount(rest.length)} more`,
): Tag {
  const list = tag('div', {});
  let shown = 0;
  const grow = (count: number): Tag | undefined => {
    const drawn = items.slice(shown, shown + count).map(draw);
    list.append(...drawn);
    shown += count;
    more.textContent = label(items.slice(shown));
    more.hidden = shown >= items.length;
    return drawn[0];
  };
  const more = button('', () => grow(GROWTH)?.querySelector('a, summary')?.focus());
  grow(first);
  return tag('div', { class: 'list' }, list, more);
}
