import type { Crawl } from '../../src/index.js';

/** Each subset of a URL's parameters is tried. */
const MOST_PARAMETERS = 6;

function partsOf(url: string): [path: string, parameters: string[]] {
  const { origin, pathname, searchParams } = new URL(url);
  return [origin + pathname, [...searchParams].map((pair) => JSON.stringify(pair)).sort()];
}

function extendsOneOf(url: string, addresses: Set<string>): boolean {
  const [path, parameters] = partsOf(url);
  if (parameters.length > MOST_PARAMETERS) return false;
  for (let kept = 0; kept < 2 ** parameters.length - 1; kept++) {
    if (addresses.has(JSON.stringify([path, parameters.filter((_, index) => kept & (1 << index))]))) return true;
  }
  return false;
}

/**
 * A view, such as a wiki page's history or print version, has another page's URL with further parameters, and says
 * `noindex` in each run. Where all pages say that, as on a staging site, it tells nothing.
 */
export async function viewsAmong(urls: string[], crawl: Crawl): Promise<Set<string>> {
  const [hidden, indexable] = [new Set<string>(), new Set<string>()];
  for (const run of [crawl.previous, crawl]) {
    for await (const { url, noindex } of run.records<{ url: string; noindex: boolean }>('outlines')) {
      (noindex ? hidden : indexable).add(url);
    }
  }
  if (hidden.size === 0 || indexable.size === 0) return new Set();
  const addresses = new Set(urls.filter((url) => URL.canParse(url)).map((url) => JSON.stringify(partsOf(url))));
  return new Set([...hidden].filter((url) => !indexable.has(url) && extendsOneOf(url, addresses)));
}
