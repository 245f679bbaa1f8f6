import type { LinkPlace, LinkPlaces, LinkSource, PageTag } from '../../src/index.js';
import type { Addresses } from './Addresses.js';
import { PLACEHOLDER } from './embedded.js';
import { PAGE_TYPES, SCRIPT_TYPES } from './extensions.js';
import { actionsOf, FORM_TAGS } from './forms.js';
import { type Import, importsOfScript, importsOfTag, isUrlLike } from './imports.js';
import { type Edit, Units } from './Units.js';

/** A browser cannot make the checks of these attributes on a local file, and so refuses to load it. */
const CHECKS = ['integrity', 'crossorigin'];
const CHECKED_TAGS = ['script', 'link', 'img', 'image', 'feimage', 'audio', 'video'];
const EDITED_TAGS = ['base', ...CHECKED_TAGS, ...FORM_TAGS];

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

function linkEdits(links: LinkPlace[], hasBase: boolean, mime: string, units: Units, addresses: Addresses): Edit[] {
  const edits: Edit[] = [];
  for (const link of links) {
    const { href, url, start, end } = link;
    if (!hasBase && (href === '' || href[0] === '#')) continue;
    const replacement = start < end ? addresses.replacement(href, url, link.kind) : undefined;
    if (replacement === undefined || (!addresses.isSaved(url) && PLACEHOLDER.test(href))) continue;
    edits.push({ start, end, text: spelled(replacement, link, mime, units) });
  }
  return edits;
}

function importEdits(imports: Import[], { resolve }: LinkPlaces, addresses: Addresses): Edit[] {
  const urls = imports.map(({ specifier }) => (isUrlLike(specifier) ? resolve(specifier) : undefined));
  const folderAt = addresses.foldersBeside(urls.filter((url) => url?.endsWith('/') === false) as string[]);
  return imports.flatMap(({ specifier, start, end }, index) => {
    const url = urls[index];
    if (url === undefined) return [];
    const replacement = url.endsWith('/') ? folderAt(url) : addresses.replacement(specifier, url, 'asset');
    if (replacement === undefined) return [];
    const text = replacement.replace(/^(?!\.\.\/|https?:)/, './').replace(/['`\\]|\$(?=\{)/g, '\\$&');
    return { start, end, text };
  });
}

/** Turns off, by a `data-` before its name, each attribute that would keep the page from opening on disk. */
function tagEdits(tags: PageTag[], links: LinkPlace[], addresses: Addresses): Edit[] {
  const edits: Edit[] = [];
  let next = 0;
  const loadsFile = ({ start, end }: PageTag): boolean => {
    while (next < links.length && links[next].start < start) next++;
    for (let at = next; at < links.length && links[at].start < end; at++) {
      if (links[at].kind === 'asset' && addresses.isSaved(links[at].url)) return true;
    }
    return false;
  };
  for (const tag of tags) {
    for (const unwanted of tag.name === 'base' ? ['href'] : CHECKS) {
      const place = tag.attribute(unwanted)?.nameStart;
      if (place !== undefined && (tag.name === 'base' || loadsFile(tag)))
        edits.push({ start: place, end: place, text: 'data-' });
    }
  }
  return edits;
}

function pageEdits(places: LinkPlaces, mime: string, units: Units, addresses: Addresses): Edit[] {
  const tags = places.tags(...EDITED_TAGS);
  const imports = tags.filter(({ name }) => name === 'script').flatMap((tag) => importsOfTag(tag, units));
  return tagEdits(tags, places.links, addresses).concat(
    importEdits(imports, places, addresses),
    linkEdits(actionsOf(tags, places), places.hasBase, mime, units, addresses),
  );
}

/** The body of a page, style sheet or script, with its links leading into the mirror or back to the site. */
export function rewrite({ body, mime }: LinkSource, places: LinkPlaces, addresses: Addresses): Buffer {
  const units = new Units(body, places.encoding);
  if (SCRIPT_TYPES.includes(mime)) return units.edited(importEdits(importsOfScript(units), places, addresses));
  const edits = linkEdits(places.links, places.hasBase, mime, units, addresses);
  return units.edited(PAGE_TYPES.includes(mime) ? edits.concat(pageEdits(places, mime, units, addresses)) : edits);
}
