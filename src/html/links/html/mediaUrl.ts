import { cssUrls } from '../cssUrls.js';
import type { Span } from '../findings.js';
import { srcsetUrls } from './attributeUrls.js';
import { isLazyAttribute, lazyUrls } from './lazyUrls.js';

/** What a page has in place of an image that is yet to be loaded. */
const PLACEHOLDER = /^(?:data:|about:|#|$)/i;

function urlsIn(tag: string, attribute: string, value: string): Span[] {
  if (attribute === 'style') return /background/i.test(value) ? cssUrls(value) : [];
  if (attribute === 'srcset') return srcsetUrls(value);
  const isPlain = attribute === 'src' || (attribute === 'data-src' && (tag === 'img' || tag === 'source'));
  return isPlain ? [{ href: value.trim(), start: 0, end: value.length }] : lazyUrls(tag, attribute, value);
}

/** The candidate with the greatest width or density, and of equals the first. */
function largestOf(spans: Span[], value: string): string | undefined {
  const sizeOf = ({ end }: Span): number => Number(/^\s+([\d.]+)[wx]/.exec(value.slice(end, end + 32))?.[1] ?? 1);
  const real = spans.filter(({ href }) => !PLACEHOLDER.test(href));
  return real.reduce((best, span) => (sizeOf(span) > sizeOf(best) ? span : best), real[0])?.href;
}

function rankOf(attribute: string): number {
  if (attribute === 'src') return 3;
  if (attribute === 'srcset') return 4;
  if (attribute === 'style') return 7;
  if (/poster|hidpi/.test(attribute)) return 6;
  if (/bg|background/.test(attribute)) return 5;
  return attribute.endsWith('set') ? 2 : attribute.endsWith('src') ? 0 : 1;
}

/** The URL, as written, of what an element shows once its lazy loading is done: its source, or else its background. */
export function mediaUrlOf({ name, attribs }: { name: string; attribs: Record<string, string> }): string | undefined {
  return Object.keys(attribs)
    .filter((attribute) => ['src', 'srcset', 'style'].includes(attribute) || isLazyAttribute(attribute))
    .sort((a, b) => rankOf(a) - rankOf(b))
    .map((attribute) => largestOf(urlsIn(name, attribute, attribs[attribute]), attribs[attribute]))
    .find((url) => url !== undefined);
}
