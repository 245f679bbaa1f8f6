import { parse } from 'es-module-lexer/minimal';
import type { Range, Tag } from './tags.js';
import type { Units } from './Units.js';

/** A module import. Its range counts bytes, and leaves out the quotes. */
export interface Import extends Range {
  specifier: string;
}

/** Any other specifier is a name, which only an import map can resolve. */
const URL_LIKE = /^(?:\.{0,2}\/|https?:)/i;

function specifiersIn(script: string): Range[] {
  if (!script.includes('import') && !script.includes('export')) return [];
  try {
    // The range of a dynamic import holds its quotes.
    return parse(script)[0].flatMap(({ n, s, e, d }) =>
      n === undefined ? [] : d < 0 ? { start: s, end: e } : { start: s + 1, end: e - 1 },
    );
  } catch {
    // A browser would not run a script that fails to parse either.
    return [];
  }
}

/** An address that ends in a slash is a prefix, and names no file. */
function addressesIn(importMap: string): Range[] {
  return [...importMap.matchAll(/"\s*:\s*"([^"]*[^"/])"/dg)].map(({ indices = [] }) => {
    const [start, end] = indices[1] as [number, number];
    return { start, end };
  });
}

function importsAt(ranges: Range[], offset: number, units: Units): Import[] {
  return ranges
    .map((range) => {
      const [start, end] = [range.start, range.end].map((place) => (offset + place) * units.width);
      return { start, end, specifier: units.decode(start, end).replaceAll('\\/', '/') };
    })
    .filter(({ specifier }) => URL_LIKE.test(specifier) && !specifier.includes('\\'));
}

export function importsOfScript(units: Units): Import[] {
  return importsAt(specifiersIn(units.text()), 0, units);
}

export const MAY_HOLD_MODULES = /<script\s[^<>]*(?:module|importmap)/i;

/** What a page's inline modules import, and the files that its import map names. */
export function importsOfPage(html: string, tags: Tag[], units: Units): Import[] {
  return tags.flatMap(({ name, attributes, end, contentEnd }) => {
    const type = name === 'script' && !attributes.has('src') && attributes.get('type')?.value.trim().toLowerCase();
    if (type !== 'module' && type !== 'importmap') return [];
    const code = html.slice(end, contentEnd);
    return importsAt(type === 'module' ? specifiersIn(code) : addressesIn(code), end, units);
  });
}
