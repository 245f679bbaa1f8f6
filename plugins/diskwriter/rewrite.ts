import type { LinkPlace, LinkPlaces, LinkSource } from '../../src/index.js';
import type { Addresses } from './Addresses.js';
import { PLACEHOLDER } from './embedded.js';
import { PAGE_TYPES, SCRIPT_TYPES } from './extensions.js';
import { actionsOf, mayHoldWrongAction } from './forms.js';
import { type Import, importsOfPage, importsOfScript, MAY_HOLD_MODULES } from './imports.js';
import { type Tag, tagsIn } from './tags.js';
import { type Edit, Units } from './Units.js';

/** A browser cannot make the checks of these attributes on a local file, and so refuses to load it. */
const CHECKS = ['integrity', 'crossorigin'];
const MAY_HOLD_CHECKS = /integrity|crossorigin/i;
/** How far from its URL a tag's other attributes are looked for. */
const TAG_BYTES = 2048;

/** The attributes whose URL stands in `url()`. A script puts a lazy background there. */
const IN_PARENTHESES = /^(?:data-.*(?:bg|background)|clip-path|cursor|fill|filter|marker-|mask|stroke)/;

/** Whether an `&` has to be escaped at this place. In XML it has, but for a CDATA section, where the link shows one bare. */
function hasEntities({ attribute, href, start, end }: LinkPlace, mime: string, units: Units): boolean {
  if (attribute !== '') return true;
  return mime.endsWith('+xml') && !(href.includes('&') && href === units.decode(start, end));
}

function inAttribute(url: string, attribute: string): string {
  const text = IN_PARENTHESES.test(attribute) ? url.replaceAll('(', '%28').replaceAll(')', '%29') : url;
  return attribute.endsWith('set') ? text.replace(/,$/, '%2C') : text;
}

/** The URL parser has already percent-encoded spaces, double quotes and angle brackets. */
function spelled(url: string, link: LinkPlace, mime: string, units: Units): string {
  const { attribute } = link;
  const text = url.replaceAll("'", '%27');
  const isCss = attribute === '' || attribute === 'style';
  const quoted = isCss ? text.replace(/[()\\]/g, '\\$&') : inAttribute(text, attribute);
  return hasEntities(link, mime, units) ? quoted.replaceAll('&', '&amp;') : quoted;
}

function linkEdits({ links, hasBase }: LinkPlaces, mime: string, units: Units, addresses: Addresses): Edit[] {
  const edits: Edit[] = [];
  for (const link of links) {
    const { href, url, start, end } = link;
    if (!hasBase && (href === '' || href[0] === '#')) continue;
    if (!addresses.isSaved(url) && PLACEHOLDER.test(href)) continue;
    const replacement = start < end ? addresses.replacement(href, url, link.kind) : undefined;
    if (replacement !== undefined) edits.push({ start, end, text: spelled(replacement, link, mime, units) });
  }
  return edits;
}

function importEdits(imports: Import[], { resolve }: LinkPlaces, addresses: Addresses): Edit[] {
  return imports.flatMap(({ specifier, start, end }) => {
    const url = resolve(specifier);
    const replacement = url === undefined ? undefined : addresses.replacement(specifier, url, 'asset');
    if (replacement === undefined) return [];
    const text = replacement.replace(/^(?!\.\.\/|https?:)/, './').replace(/['`\\]|\$(?=\{)/g, '\\$&');
    return { start, end, text };
  });
}

/** Turns off, by a `data-` before its name, each attribute that would keep the page from opening on disk. */
function tagEdits(tags: Tag[], savedAssets: LinkPlace[], { width }: Units): Edit[] {
  const edits: Edit[] = [];
  let next = 0;
  for (const { name, attributes, start, end } of tags) {
    while (next < savedAssets.length && savedAssets[next].start < start * width) next++;
    const loadsFile = next < savedAssets.length && savedAssets[next].start < end * width;
    for (const unwanted of name === 'base' ? ['href'] : loadsFile ? CHECKS : []) {
      const place = attributes.get(unwanted)?.start;
      if (place !== undefined) edits.push({ start: place * width, end: place * width, text: 'data-' });
    }
  }
  return edits;
}

function pageEdits(places: LinkPlaces, mime: string, units: Units, addresses: Addresses): Edit[] {
  const html = units.text();
  const savedAssets = places.links.filter(({ kind, url }) => kind === 'asset' && addresses.isSaved(url));
  const [first, last] = [savedAssets.at(0), savedAssets.at(-1)];
  const around =
    first && last ? html.slice(Math.max(0, first.start / units.width - TAG_BYTES), last.end + TAG_BYTES) : '';
  const needsTags = places.hasBase || MAY_HOLD_CHECKS.test(around) || MAY_HOLD_MODULES.test(html);
  if (!needsTags && !mayHoldWrongAction(html, places, addresses)) return [];
  const tags = tagsIn(html);
  return [
    ...tagEdits(tags, savedAssets, units),
    ...importEdits(importsOfPage(html, tags, units), places, addresses),
    ...linkEdits({ ...places, links: actionsOf(html, tags, units, places) }, mime, units, addresses),
  ];
}

/** The body of a page, style sheet or script, with its links leading into the mirror or back to the site. */
export function rewrite({ body, mime }: LinkSource, places: LinkPlaces, addresses: Addresses): Buffer {
  const units = new Units(body, places.encoding);
  if (SCRIPT_TYPES.includes(mime)) return units.edited(importEdits(importsOfScript(units), places, addresses));
  const edits = linkEdits(places, mime, units, addresses);
  return units.edited(PAGE_TYPES.includes(mime) ? edits.concat(pageEdits(places, mime, units, addresses)) : edits);
}
