import { copyOf } from './ascii.js';
import { resolveUrl, type Target, targetAt, targetOf, withoutFragment } from './target.js';

/** `nothing` is what a `data:` or `javascript:` URL points at. */
export type Resolution = Target | 'malformed' | 'nothing';

type Cache = Map<string, Resolution>;

/** Roughly the bytes that the caches may hold, and what an entry costs besides its text. */
const MOST_BYTES = 12 << 20;
const ENTRY_BYTES = 200;
const LONGEST_CACHED = 1024;

/** Where the path is empty, the page's own name and query count. White space could hide that it is. */
const NEEDS_WHOLE_BASE = /^(?:https?:)?(?:\?|$)|[^!-\uffff]/i;

function resolve(href: string, base: string): Resolution {
  const url = resolveUrl(href, base);
  return url === undefined ? 'malformed' : (targetAt(url) ?? 'nothing');
}

/** The root or steps up, then names that the URL parser would leave as they are. */
const PLAIN_PATH = /^(?:\/|(?:\.\.\/)*)[\w-][\w.-]*(?:\/(?!\.)[\w.-]*)*$/;

/** The common case, without the URL parser. `root` is the place of the slash that ends the origin. */
function resolvePlain(href: string, folder: string, root: number): Target {
  let slash = folder.length - 1;
  let at = 0;
  for (; href.startsWith('../', at); at += 3) if (slash > root) slash = folder.lastIndexOf('/', slash - 1);
  return targetOf(folder.slice(0, slash + 1) + href.slice(at));
}

/** Space before a fragment belongs to the URL, and would be trimmed if the `#` went too. */
function upToFragment(href: string): string {
  const hash = href.indexOf('#');
  return hash < 0 ? href : href.slice(0, href.charCodeAt(hash - 1) <= 0x20 ? hash + 1 : hash);
}

/** Resolves links, and remembers them: the pages of a folder repeat each other's hrefs, and parsing a URL is dear. */
export class LinkResolver {
  readonly #caches = new Map<string, Cache>();
  #bytes = 0;

  /** The way to resolve one document's hrefs. `base` is absolute. */
  against(base: string): (href: string) => Resolution {
    if (!/^https?:/.test(base)) return (href) => resolve(href, base);
    if (this.#bytes > MOST_BYTES) {
      this.#caches.clear();
      this.#bytes = 0;
    }
    const path = withoutFragment(base).split('?', 1)[0];
    const folder = path.slice(0, path.lastIndexOf('/') + 1);
    const root = path.indexOf('/', 'https://'.length);
    const origin = path.slice(0, root);
    const ofFolder = this.#cacheOf(folder);
    const ofOrigin = this.#cacheOf(`${origin}/`);
    const ofPage: Cache = new Map();
    const lookUp = (href: string): Resolution => {
      if (href.length > LONGEST_CACHED) return resolve(href, base);
      const first = href.charCodeAt(0);
      // A whole site's paths would outgrow the processor's cache, and then looking one up is dearer than this.
      if (first === 0x2f && PLAIN_PATH.test(href)) return targetOf(origin + href);
      const cache = first === 0x2f || (first === 0x68 && /^https?:\/\//.test(href)) ? ofOrigin : ofFolder;
      const known = cache.get(href) ?? ofPage.get(href);
      if (known) return known;
      const resolution = PLAIN_PATH.test(href) ? resolvePlain(href, folder, root) : resolve(href, base);
      if (NEEDS_WHOLE_BASE.test(href) || this.#bytes > 2 * MOST_BYTES) ofPage.set(href, resolution);
      else {
        cache.set(copyOf(href), resolution);
        this.#bytes += ENTRY_BYTES + 2 * href.length + base.length;
      }
      return resolution;
    };
    // Neighbouring links often differ only in their fragments.
    let lastHref: string | undefined;
    let last: Resolution;
    return (whole) => {
      const href = upToFragment(whole);
      if (href !== lastHref) last = lookUp(href);
      lastHref = href;
      return last;
    };
  }

  #cacheOf(folder: string): Cache {
    let cache = this.#caches.get(folder);
    if (!cache) {
      cache = new Map();
      this.#caches.set(folder, cache);
      this.#bytes += ENTRY_BYTES + folder.length;
    }
    return cache;
  }
}
