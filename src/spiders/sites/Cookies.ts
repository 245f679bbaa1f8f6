import { crc32 } from 'node:zlib';
import type { Cookie, CookieJar } from 'tough-cookie';
import type { SavedCookie } from '../../config/settings.js';
import { toughCookie } from '../../model/domains.js';
import { CONFIGURED_COOKIES } from '../../model/fetching.js';
import { asSent, headerIn } from '../../model/headers.js';
import { escapedByte, formEncoded } from '../../model/url/escapes.js';
import { originOf } from '../../model/url/target.js';

/** RFC 6265 asks for 4096 bytes a cookie. */
const MOST_COOKIE_LENGTH = 4096;
/** The limit of browsers. A site that sets a new cookie on each page would else grow the header until it is refused. */
const MOST_COOKIES_SENT = 180;
const MOST_AGE_SECONDS = 400 * 24 * 60 * 60;
/** A cookie with neither name nor value, or with a control character, which no request could carry. */
const UNUSABLE = /^[\s=]*(;|$)|[^\t -~\x80-\xff]/;
/** Begins the name of what is stored beside the jar about a site's session. */
const SESSION_NOTE = 'session ';

/** Browsers match a path with its escapes, and tough-cookie would undo them once. */
function forJar(url: string): string {
  return url.replaceAll('%', '%25');
}

export function cookieChecksum(header: string | undefined): number {
  return crc32(header ?? '');
}

/** The crawl's cookie jar. Its changes are stored with each commit. */
export class Cookies {
  #jar: CookieJar | undefined;
  /** The cookies of a cookie file, which are never stored. */
  #saved: CookieJar | undefined;
  readonly #secrets: string[] = [];
  #changes = new Map<string, string>();
  /** The changes on their way to the store. */
  #taken = new Map<string, string>();
  /** Notes that are stored beside the cookies, by name. */
  readonly #notes = new Map<string, string>();
  /** The cookies that sites have set in this process. */
  readonly #own = new WeakSet<Cookie>();

  #listener: ((pair: string) => void) | undefined;

  #openJar(): CookieJar {
    this.#jar ??= new (toughCookie().CookieJar)(undefined, { looseMode: true });
    return this.#jar;
  }

  /** The Cookie header for a URL. With `{ http: false }`, only the cookies that a page's scripts may read. */
  headerFor(url: string, options?: { http: boolean }): string | undefined {
    if (!this.#saved) return this.#jar?.getCookieStringSync(forJar(url), options) || undefined;
    const set = this.#jar?.getCookiesSync(forJar(url), options) ?? [];
    const saved = this.#saved
      .getCookiesSync(forJar(url), options)
      .filter(({ key, path }) => !set.some((cookie) => cookie.key === key && cookie.path === path));
    const cookies = [...saved, ...set].sort(toughCookie().cookieCompare);
    return cookies.map((cookie) => cookie.cookieString()).join('; ') || undefined;
  }

  /**
   * Call before `headerFor`. A cookie that the site sets replaces a configured one of its name, but only until the
   * configured one changes: then what an earlier process was sent is forgotten.
   */
  yieldToConfigured(url: string, headers: Record<string, string>): void {
    const header = headerIn(headers, 'cookie');
    if (header === undefined && this.#notes.size === 0) return;
    this.#yieldTo(header?.split(';').map((pair) => pair.trim()) ?? [], CONFIGURED_COOKIES + originOf(url), url);
  }

  /** Takes in a cookie file's cookies for one site. They yield to the site's own as configured ones do. */
  takeSaved(origin: string, cookies: SavedCookie[]): void {
    const { Cookie, CookieJar } = toughCookie();
    this.#saved ??= new CookieJar(undefined, { looseMode: true });
    for (const { name, value, expires, ...scope } of cookies) {
      const latest = Date.now() + MOST_AGE_SECONDS * 1000;
      const lifetime = expires === null ? {} : { expires: new Date(Math.min(expires, latest)) };
      void this.#saved.store.putCookie(new Cookie({ ...scope, ...lifetime, key: asSent(name), value: asSent(value) }));
    }
    const pairs = cookies.map(({ name, value }) => `${name}=${value}`);
    this.#yieldTo(pairs, `${CONFIGURED_COOKIES}file ${origin}`, origin);
  }

  #yieldTo(pairs: string[], name: string, url: string): void {
    const [before, now] = [this.#notes.get(name) ?? '[]', JSON.stringify(pairs.map((pair) => crc32(pair)))];
    if (before === now) return;
    this.#setNote(name, now);
    const known: number[] = JSON.parse(before);
    const fresh = pairs.filter((pair) => !known.includes(crc32(pair))).map((pair) => pair.split('=')[0].trim());
    for (const cookie of this.#allFor(url)) {
      if (fresh.includes(cookie.key) && !this.#own.has(cookie)) this.#store(cookie, new Date(0));
    }
  }

  #allFor(url: string): Cookie[] {
    return this.#jar?.getCookiesSync(url, { allPaths: true }) ?? [];
  }

  /** The cookies of the URL's host, for a browser. `configured` is the site's Cookie header. */
  savedFor(url: string, configured: string | undefined): SavedCookie[] {
    const { hostname } = new URL(url);
    const own = [...(this.#saved?.getCookiesSync(url, { allPaths: true }) ?? []), ...this.#allFor(url)];
    const given = configured?.split(';').flatMap((pair) => toughCookie().Cookie.parse(pair.trim()) ?? []) ?? [];
    return [...given, ...own].map(({ key, value, domain, hostOnly, path, secure, httpOnly }) => ({
      name: key,
      value,
      domain: domain ?? hostname,
      hostOnly: hostOnly !== false,
      path: path ?? '/',
      secure,
      httpOnly,
      expires: null,
    }));
  }

  /** Tells `listener` of each cookie that a site sets from now on, and returns those that the jar has. As name=value. */
  async watch(listener: (pair: string) => void): Promise<string[]> {
    this.#listener = listener;
    return (await this.#jar?.store.getAllCookies())?.map((cookie) => cookie.cookieString()) ?? [];
  }

  /** Whether the URL's host has set a cookie that still holds. */
  hasAny(url: string): boolean {
    return this.#allFor(url).length > 0;
  }

  /** Drops the cookies that the URL's host has set. */
  forget(url: string): void {
    for (const cookie of this.#allFor(url)) this.#store(cookie, new Date(0));
  }

  /** Some sites remember a login by a cookie that holds the password. */
  keepOutOfStore(secret: string): void {
    this.#secrets.push(asSent(secret), encodeURIComponent(secret), formEncoded(secret));
  }

  remember(name: string, value: unknown): void {
    this.#setNote(SESSION_NOTE + name, JSON.stringify(value));
  }

  recall<T>(name: string): T | undefined {
    const json = this.#notes.get(SESSION_NOTE + name);
    return json === undefined ? undefined : JSON.parse(json);
  }

  #setNote(name: string, json: string): void {
    this.#notes.set(name, json);
    this.#changes.set(name, json);
  }

  checksumFor(url: string): number {
    return cookieChecksum(this.headerFor(url));
  }

  accept(url: string, setCookies: string[]): void {
    for (const text of setCookies) {
      if (text.length > MOST_COOKIE_LENGTH || UNUSABLE.test(text)) continue;
      const parsed = toughCookie().Cookie.parse(text, { loose: true });
      if (parsed?.path) parsed.path = parsed.path.replace(/[^!-~]|["<>`{}]/g, escapedByte);
      const cookie = parsed && this.#openJar().setCookieSync(parsed, forJar(url), { ignoreError: true });
      if (!cookie) continue;
      this.#own.add(cookie);
      this.#listener?.(cookie.cookieString());
      void this.#saved?.store.removeCookie(cookie.domain as string, cookie.path as string, cookie.key);
      // Max-Age counts from now. As a date it also holds after a resume.
      const seconds =
        cookie.maxAge === null ? undefined : Math.max(-1, Math.min(MOST_AGE_SECONDS, Number(cookie.maxAge)));
      this.#store(cookie, seconds === undefined ? cookie.expires : new Date(Date.now() + seconds * 1000));
    }
    const sent = this.#openJar().getCookiesSync(forJar(url));
    if (sent.length <= MOST_COOKIES_SENT) return;
    // What the site needs to know us by tends to come first, so the oldest half stays.
    sent.sort((one, other) => one.creationIndex - other.creationIndex);
    for (const cookie of sent.slice(MOST_COOKIES_SENT / 2, -MOST_COOKIES_SENT / 2)) this.#store(cookie, new Date(0));
  }

  #store(cookie: Cookie, expires: Cookie['expires']): void {
    cookie.expires = expires;
    cookie.maxAge = null;
    if (this.#secrets.some((secret) => cookie.value.includes(secret))) return;
    this.#changes.set(`${cookie.domain};${crc32(`${cookie.path};${cookie.key}`)}`, JSON.stringify(cookie));
  }

  takeChanges(): Map<string, string> {
    this.#taken = this.#changes;
    this.#changes = new Map();
    return this.#taken;
  }

  /** Call once the changes that were taken are committed. */
  stored(): void {
    this.#taken = new Map();
  }

  /** Takes in what an earlier process or another node has stored, but for the cookies that have changed here since. */
  async takeIn(stored: Map<string, string>): Promise<void> {
    for (const [name, json] of stored) {
      if (this.#taken.has(name) || this.#changes.has(name)) continue;
      if (name.startsWith(CONFIGURED_COOKIES) || name.startsWith(SESSION_NOTE)) {
        this.#notes.set(name, json);
        continue;
      }
      const cookie = toughCookie().Cookie.fromJSON(json);
      if (cookie) await this.#openJar().store.putCookie(cookie);
    }
  }
}
