// The little of the DOM that the report uses. TypeScript's own declarations are global, and would let the code that
// runs in Node use browser names unchecked.

export type Content = Tag | string;

export interface Tag {
  textContent: string;
  value: string;
  disabled: boolean;
  hidden: boolean;
  open: boolean;
  readonly dataset: Record<string, string>;
  setAttribute(name: string, value: string): void;
  append(...content: Content[]): void;
  replaceChildren(...content: Content[]): void;
  addEventListener(type: string, listener: () => void, options?: { once: boolean }): void;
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

/** Draws the first items of a list, and more each time that the reader asks. */
export function growingList<Item>(items: Item[], first: number, draw: (item: Item) => Tag): Tag {
  const step = 200;
  const list = tag('div', {});
  let shown = 0;
  const grow = (count: number): void => {
    list.append(...items.slice(shown, shown + count).map(draw));
    shown += count;
    more.textContent = `${items.length - shown} more`;
    more.hidden = shown >= items.length;
  };
  const more = button('', () => grow(step));
  grow(first);
  return tag('div', { class: 'list' }, list, more);
}
