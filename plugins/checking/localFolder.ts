import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { type Crawl, localFileOf, type Resource } from '../../src/index.js';
import { probeUrl } from './CatchAll.js';
import { compareText } from './faults.js';

const PAGE = /\.x?html?$/i;
const NOT_DEPLOYED = /^(\.|node_modules$|jspider-out$)/;

function* pagesBelow(path: string, url: string, outDir: string): Iterable<string> {
  for (const entry of readdirSync(path, { withFileTypes: true })) {
    const below = join(path, entry.name);
    if (NOT_DEPLOYED.test(entry.name) || below === outDir) continue;
    const address = url + entry.name.replace(/[%?#\\\s]/g, encodeURIComponent);
    if (entry.isDirectory()) yield* pagesBelow(below, `${address}/`, outDir);
    else if (PAGE.test(entry.name)) yield entry.name === 'index.html' ? url : address;
  }
}

/** Whether the folder's `_redirects` sends every unknown address to one page, as in `/* /index.html 200`. */
function hasCatchAll(path: string, url: string): boolean {
  const file = localFileOf({ path, url }, `${url}_redirects`);
  const everything = ['/*', `${new URL(url).pathname}*`, `${url}*`];
  return (file ? readFileSync(file, 'utf8') : '').split(/[\r\n]/).some((line) => {
    const [from, to = '', status = ''] = line.trim().split(/\s+/);
    return everything.includes(from) && !to.includes(':splat') && !/^[45]/.test(status);
  });
}

/** What to ask a folder for: each page, since one that nothing links to is deployed all the same, and maybe the probe. */
export function* pagesIn(path: string, url: string, outDir: string): Iterable<string> {
  if (!statSync(path).isDirectory()) return;
  yield* pagesBelow(path, url, outDir);
  if (hasCatchAll(path, url)) yield probeUrl(url);
}

/** Relative to the working directory if it is below it, with forward slashes. */
function shortPath(file: string): string {
  const below = relative(process.cwd(), file);
  return (below.startsWith(`..${sep}`) ? file : below).replaceAll(sep, '/');
}

/** Puts first the URL that `pagesIn` gives a file, so that findings stay the same however else it is linked. */
function plainestFirst(a: string, b: string): number {
  const isOdd = (url: string): number => Number(url.includes('?') || !(url.endsWith('/') || PAGE.test(url)));
  return isOdd(a) - isOdd(b) || a.length - b.length || compareText(a, b);
}

/** A file can be several pages, such as `guide/` and `guide/index.html`. One of them stands for it. */
export class LocalFiles {
  readonly #files = new Map<string, string>();
  readonly #originals = new Map<string, string>();

  constructor(local: Crawl['local'], resources: Iterable<Resource>) {
    const taken = new Map<string, string>();
    const urls = local ? [...resources].filter(({ state }) => state === 'PARSED').map(({ url }) => url) : [];
    for (const url of urls.sort(plainestFirst)) {
      const file = localFileOf(local, url);
      if (file === undefined) continue;
      const original = taken.get(file) ?? url;
      if (original === url) this.#files.set(url, shortPath(file));
      else this.#originals.set(url, original);
      taken.set(file, original);
    }
  }

  isAlias(url: string): boolean {
    return this.#originals.has(url);
  }

  /** The address that stands for an alias. */
  originalOf(url: string): string | undefined {
    return this.#originals.get(url);
  }

  /** Undefined on the web and in a jar. */
  fileOf(url: string): string | undefined {
    return this.#files.get(url);
  }
}
