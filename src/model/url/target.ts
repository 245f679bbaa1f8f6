/** Something that a link points at. */
export interface Target {
  /** As a browser would request it: without fragment and credentials. */
  readonly url: string;
  /** Empty for anything but HTTP, such as `mailto:`. */
  readonly origin: string;
  /** The int32 halves of a 64-bit hash of `url`. Stores are keyed on it, so it can never change. */
  readonly high: number;
  readonly low: number;
}

/** URLs of these schemes hold their content or live inside one browser, so they point at nothing. */
const SELF_CONTAINED = /^(?:data|javascript|about|blob):/;
/** Stands for `^` while the parser is at work. No parser changes it, and no scheme may hold it. */
const CARET = '~caret-5e7c1b9d_';
const DOT_SEGMENT = /\/\.(?=\.?(?:[/?#]|$))/g;
const PLAIN_FRAGMENT = /^[!#-;=?-_a-~]*$/;

function avalanche(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

/** Empty for anything but HTTP. */
export function originOf(url: string): string {
  const host = url.startsWith('http://') ? 7 : url.startsWith('https://') ? 8 : 0;
  if (host === 0) return '';
  const path = url.indexOf('/', host);
  return path < 0 ? url : url.slice(0, path);
}

/** For a URL that is already in the form of `Target.url`. */
export function targetOf(url: string): Target {
  // Two lanes that feed each other, so a collision in one does not last. Each step can be undone.
  // assembly/targets.ts has the same steps.
  let high = 0x243f6a88 ^ url.length;
  let low = 0x13198a2e;
  for (let at = 0; at < url.length; at += 2) {
    const pair = at + 1 < url.length ? url.charCodeAt(at) | (url.charCodeAt(at + 1) << 16) : url.charCodeAt(at);
    high = Math.imul(high ^ pair, 0x9e3779b1);
    high = (((high << 15) | (high >>> 17)) + low) | 0;
    low = Math.imul(low ^ high, 0x85ebca77);
    low = (low << 13) | (low >>> 19);
  }
  high = avalanche(high ^ avalanche(low));
  return { url, origin: originOf(url), high, low: avalanche(low ^ high) };
}

/**
 * The absolute URL, with its fragment and without credentials. Undefined when malformed. Stores are keyed on it, so it
 * is spelled the same on every Node: later ones escape a `^` in a path, and the space that ends the path of a `mailto:`.
 */
export function resolveUrl(href: string, base?: string): string | undefined {
  if (href.includes('^') || base?.includes('^')) {
    const masked = resolveUrl(href.replaceAll('^', CARET), base?.replaceAll('^', CARET));
    return masked && URL.canParse(href, base) ? masked.replaceAll(CARET, '^') : undefined;
  }
  const url = URL.parse(href, base);
  if (!url) return undefined;
  if (url.href.includes('@')) {
    url.username = '';
    url.password = '';
  }
  // Node 20 leaves the dot segments that follow a name such as `.well-known`, but not if they are escaped.
  if (url.href.search(DOT_SEGMENT) >= 0) url.pathname = url.pathname.replace(DOT_SEGMENT, '/%2e');
  return / [?#]/.test(href) ? url.href.replace(/^([^/?#]*)%20(?=[?#])/, '$1 ') : url.href;
}

export function withoutFragment(url: string): string {
  const hash = url.indexOf('#');
  return hash < 0 ? url : url.slice(0, hash);
}

/** The fragment of `href` with its `#`, escaped as the URL parser does; empty where there is none. */
export function fragmentOf(href: string): string {
  const hash = href.indexOf('#');
  if (hash < 0) return '';
  const fragment = href.slice(hash);
  return PLAIN_FRAGMENT.test(fragment) ? fragment : new URL(`x:${fragment}`).href.slice('x:'.length);
}

/** For a result of `resolveUrl`. Undefined for `data:`, `javascript:` and their like. */
export function targetAt(url: string): Target | undefined {
  return SELF_CONTAINED.test(url) ? undefined : targetOf(withoutFragment(url));
}

/** Undefined when `href` is malformed or points at nothing. */
export function resolveTarget(href: string, base?: string): Target | undefined {
  const url = resolveUrl(href, base);
  return url === undefined ? undefined : targetAt(url);
}
