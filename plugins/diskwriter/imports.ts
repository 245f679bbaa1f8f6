import { parse } from 'es-module-lexer/minimal';
import type { PageTag } from '../../src/index.js';
import type { Range, Units } from './Units.js';

/** A module import. Its range counts bytes, and leaves out the quotes. */
export interface Import extends Range {
  specifier: string;
}

/** Any other specifier is a name, which only an import map can resolve. */
export function isUrlLike(specifier: string): boolean {
  return /^(?:\.{0,2}\/|https?:)/i.test(specifier);
}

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

function addressesIn(importMap: string): Range[] {
  return [...importMap.matchAll(/"\s*:\s*"([^"]+)"/dg)].map(({ indices = [] }) => {
    const [start, end] = indices[1] as [number, number];
    return { start, end };
  });
}

function importsAt(ranges: Range[], offset: number, units: Units): Import[] {
  return ranges
    .map((range) => {
      const [start, end] = [range.start, range.end].map((place) => offset + place * units.width);
      return { start, end, specifier: units.decode(start, end).replaceAll('\\/', '/') };
    })
    .filter(({ specifier }) => !specifier.includes('\\'));
}

export function importsOfScript(units: Units): Import[] {
  return importsAt(specifiersIn(units.text()), 0, units);
}

/** In lower case. Empty without one. */
export function scriptType(script: PageTag): string {
  return script.attribute('type')?.text.trim().toLowerCase() ?? '';
}

/** What an inline module imports, or the files and folders that an import map names. */
export function importsOfTag(script: PageTag, units: Units): Import[] {
  const type = scriptType(script);
  if ((type !== 'module' && type !== 'importmap') || script.attribute('src')) return [];
  const { start, end } = script.content;
  const code = units.text(start, end);
  return importsAt(type === 'module' ? specifiersIn(code) : addressesIn(code), start, units);
}
