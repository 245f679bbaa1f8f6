import type { LinkPlace, LinkPlaces } from '../../src/index.js';
import type { Addresses } from './Addresses.js';
import { type Attribute, type Tag, tagsIn } from './tags.js';
import type { Units } from './Units.js';

// The crawl submits no forms, so their targets are not among a page's links.

const ACTIONS = new Map([
  ['form', 'action'],
  ['button', 'formaction'],
  ['input', 'formaction'],
]);
/** Only where an attribute can begin, which leaves out the `?action=edit` of a wiki's links. */
const LOOSE_ACTION = /action(?<=[\s"'/](?:form)?action)\s*=\s*(?:["']\s*)?([^\s"'>]+)/gi;
const VALUE = /^[^=]*=\s*(["']?)(.*)\1$/ds;

/** A quick, loose test, which spares a page whose forms are all right the search for its tags. */
export function mayHoldWrongAction(html: string, { resolve }: LinkPlaces, addresses: Addresses): boolean {
  for (const [, href] of html.matchAll(LOOSE_ACTION)) {
    const url = resolve(href);
    if (url !== undefined && addresses.replacement(href, url, 'link') !== undefined) return true;
  }
  return false;
}

function placeOf(attribute: string, { start, end }: Attribute, html: string, units: Units): Omit<LinkPlace, 'url'> {
  const [from, to] = VALUE.exec(html.slice(start, end))?.indices?.[2] ?? [0, 0];
  // The tag was read undecoded, so its value is read once more.
  const [{ attributes }] = tagsIn(`<a ${units.decode(start * units.width, end * units.width)}>`);
  const href = attributes.get(attribute)?.value.trim() ?? '';
  return { href, kind: 'link', attribute, start: (start + from) * units.width, end: (start + to) * units.width };
}

/** Where a page's forms are sent. */
export function actionsOf(html: string, tags: Tag[], units: Units, { resolve }: LinkPlaces): LinkPlace[] {
  return tags.flatMap(({ name, attributes }) => {
    const attribute = ACTIONS.get(name) ?? '';
    const found = attributes.get(attribute);
    const place = found && placeOf(attribute, found, html, units);
    const url = place && resolve(place.href);
    return place && url ? { ...place, url } : [];
  });
}
