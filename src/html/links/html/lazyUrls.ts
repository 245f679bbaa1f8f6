// Scripts that load images late keep their URLs in `data-` attributes. Other scripts use the same names for colours,
// switches and texts, so a value counts only if it looks like a URL.
import { cssUrls } from '../cssUrls.js';
import type { Span } from '../findings.js';
import { srcsetUrls } from './attributeUrls.js';
import { Name } from './Name.js';
import { SPELLINGS } from './spellings.js';

const ATTRIBUTES = new Set(
  [Name.SRC, Name.SRCSET, Name.POSTER, Name.BACKGROUND]
    .map((name) => SPELLINGS[name])
    .concat(SPELLINGS.slice(Name.LAZY_SRC, Name.BACKGROUND_IMAGE + 1))
    .map((name) => `data-${name}`),
);
const MEDIA_TAGS = ['img', 'image', 'source', 'iframe', 'video', 'audio'];
const IMAGE_FILE = /\.(?:a?png|avif|bmp|gif|ico|jpe?g|jxl|svg|webp)(?:$|[?#&/])/i;
const PATH = /^(?:https?:|\.{0,2}\/)|^[\w.~%-]+(?:\/|\.[a-z][a-z\d]{1,4}(?:$|\?))\S*$/i;
/** JSON, markup, or a template that a script fills in. */
const CODE = /[{}<>"]|^\[/;

export function isLazyAttribute(attribute: string): boolean {
  return ATTRIBUTES.has(attribute);
}

function candidatesIn(value: string, attribute: string): Span[] {
  if (/url\(/i.test(value)) return cssUrls(value);
  // lazysizes puts a media query in brackets after a candidate, and a bar between two sets.
  if (attribute.endsWith('set')) return srcsetUrls(value.replace(/\s\|\s/g, ' , '));
  const href = value.trim();
  const start = value.indexOf(href);
  return [{ href, start, end: start + href.length }];
}

/** The URLs in a lazy-loading attribute. On an element such as a `div`, `data-src` could name anything but an image. */
export function lazyUrls(tag: string, attribute: string, value: string): Span[] {
  const namesMedia = MEDIA_TAGS.includes(tag) || /bg|background/.test(attribute);
  return candidatesIn(value, attribute).filter(
    ({ href }) => !CODE.test(href) && (IMAGE_FILE.test(href) || (namesMedia && PATH.test(href))),
  );
}
