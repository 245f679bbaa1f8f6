import type { LinkPlace, LinkPlaces, PageTag } from '../../src/index.js';

// The crawl submits no forms, so their targets are not among a page's links.

const ACTIONS = new Map([
  ['form', 'action'],
  ['button', 'formaction'],
  ['input', 'formaction'],
]);

export const FORM_TAGS = [...ACTIONS.keys()];

/** Where a page's forms are sent. */
export function actionsOf(tags: PageTag[], { resolve }: LinkPlaces): LinkPlace[] {
  const actions: LinkPlace[] = [];
  for (const tag of tags) {
    const attribute = ACTIONS.get(tag.name);
    const value = attribute && tag.attribute(attribute);
    const url = value && resolve(value.text.trim());
    if (url)
      actions.push({ href: value.text.trim(), url, kind: 'link', attribute, start: value.start, end: value.end });
  }
  return actions;
}
