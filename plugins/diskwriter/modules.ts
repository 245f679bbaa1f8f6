import type { Page, PageTag } from '../../src/index.js';
import { type Import, isUrlLike, scriptType } from './imports.js';

/** An import map's entries that name folders, the longest name first. A page hands them on to its modules as `data`. */
type Prefixes = [name: string, url: string][];

const MOST_PREFIXES = 100;

function entriesOf(importMap: string): [string, unknown][] {
  try {
    const { imports = {}, scopes = {} } = JSON.parse(importMap);
    return [imports, ...Object.values(scopes)].flatMap((map) => Object.entries(map));
  } catch {
    // A browser ignores a map that it cannot read.
    return [];
  }
}

function prefixesIn(page: Page, scripts: PageTag[]): Prefixes {
  const maps = scripts.filter((script) => scriptType(script) === 'importmap');
  const prefixes = maps
    .flatMap(({ content }) => entriesOf(content.text))
    .flatMap(([name, address]): Prefixes => {
      const url = name.endsWith('/') && typeof address === 'string' ? page.resolve(address) : undefined;
      return url?.endsWith('/') ? [[name, url]] : [];
    });
  return prefixes.slice(0, MOST_PREFIXES).sort(([a], [b]) => b.length - a.length);
}

function urlOf(specifier: string, prefixes: Prefixes): string | undefined {
  if (isUrlLike(specifier)) return specifier.endsWith('/') ? undefined : specifier;
  const prefix = prefixes.find(([name]) => specifier.startsWith(name));
  return prefix && prefix[1] + specifier.slice(prefix[0].length);
}

/** Follows the imports of a page with these `scripts`, or of a script, also through the page's import map. */
export function followModules(page: Page, imports: Import[], scripts: PageTag[]): void {
  const given = (page.data as { importPrefixes?: Prefixes } | undefined)?.importPrefixes;
  const prefixes = given ?? prefixesIn(page, scripts);
  const data = prefixes.length > 0 ? { importPrefixes: prefixes } : undefined;
  const modules = data ? scripts.filter((script) => scriptType(script) === 'module') : [];
  const urls = [
    ...modules.map((script) => script.attribute('src')?.text),
    ...imports.map(({ specifier }) => urlOf(specifier, prefixes)),
  ];
  for (const url of urls) if (url) page.follow(url, { kind: 'asset', data });
}
