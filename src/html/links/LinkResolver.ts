import { copyOf } from '../../model/url/ascii.js';
import { withoutSessionId } from '../../model/url/sessionIds.js';
import { originOf, resolveUrl, type Target, targetAt, withoutFragment } from '../../model/url/target.js';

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
  return url === undefined ? 'malformed' : (targetAt(withoutSessionId(url)) ?? 'nothing');
}

/** Space before a fragment belongs to the URL, and would be trimmed if the `#` went too. */
function upToFragment(href: string): string {
  const hash = href.indexOf('#');
  return hash < 0 ? href : href.slice(0, href.charCodeAt(hash - 1) <= 0x20 ? hash + 1 : hash);
}

/** Resolves the links that need the costly URL parser, and caches them, since a folder's pages repeat them. */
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
    const ofFolder = this.#cacheOf(folder);
    const ofOrigin = this.#cacheOf(`${originOf(path)}/`);
    const ofPage: Cache = new Map();
    const lookUp = (href: string): Resolution => {
      if (href.length > LONGEST_CACHED) return resolve(href, base);
      const first = href.charCodeAt(0);
      const cache = first === 0x2f || (first === 0x68 && /^https?:\/\//.test(href)) ? ofOrigin : ofFolder;
      const known = cache.get(href) ?? ofPage.get(href);
      if (known) return known;
      const resolution = resolve(href, base);
      if (NEEDS_WHOLE_BASE.test(href) || this.#bytes > 2 * MOST_BYTES) ofPage.set(href, resolution);
      else {
        cache.set(copyOf(href), resolution);
        this.#bytes += ENTRY_BYTES + 2 * href.length + base.length;
      }
      return resolution;
    };
    return (href) => lookUp(upToFragment(href));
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
