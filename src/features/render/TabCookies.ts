import type { CDPSession } from 'playwright-core';
import type { SavedCookie } from '../../config/settings.js';
import type { ScriptCookie } from './protocol.js';

interface BrowserCookie {
  name: string;
  value: string;
  domain: string;
  path: string;
  secure: boolean;
  httpOnly: boolean;
  /** In seconds, or -1. */
  expires: number;
}

const keyOf = ({ name, domain, path }: BrowserCookie): string => `${domain};${path};${name}`;

function asSetCookie({ name, value, domain, path, secure, expires }: BrowserCookie): ScriptCookie {
  const parts = [
    name ? `${name}=${value}` : value,
    `Path=${path}`,
    domain.startsWith('.') && `Domain=${domain}`,
    secure && 'Secure',
    expires >= 0 && `Expires=${new Date(expires * 1000).toUTCString()}`,
  ];
  const text = Buffer.from(parts.filter(Boolean).join('; ')).toString('latin1');
  return { url: `${secure ? 'https' : 'http'}://${domain.replace(/^\./, '')}/`, text };
}

/** Keeps a tab's cookies in step with the crawl's jar. The browser itself applies RFC 6265 to what scripts set. */
export class TabCookies {
  /** The names of the cookies that the present page's scripts have set. */
  readonly scripted = new Set<string>();
  #known = new Map<string, BrowserCookie>();
  /** The name=value pairs that servers have set, which the jar has already. */
  readonly #fromServers = new Set<string>();
  /** The browser's last Cookie header for each origin. */
  readonly #headers = new Map<string, string>();
  #given = '[]';
  #reading: Promise<unknown> = Promise.resolve();

  constructor(private readonly session: CDPSession) {}

  /** Replaces the tab's cookies. */
  async give(cookies: SavedCookie[]): Promise<void> {
    const given = JSON.stringify(cookies);
    this.scripted.clear();
    if (given === this.#given) return;
    this.#given = given;
    this.#fromServers.clear();
    this.#headers.clear();
    await this.session.send('Network.clearBrowserCookies');
    for (const { name, value, domain, hostOnly, path, secure, httpOnly } of cookies) {
      const scope = hostOnly ? { url: `http${secure ? 's' : ''}://${domain}/` } : { domain: `.${domain}` };
      const cookie = { name, value: Buffer.from(value, 'latin1').toString(), path, secure, httpOnly, ...scope };
      await this.session.send('Network.setCookie', cookie).catch(() => undefined);
    }
    this.#known = await this.#all();
  }

  noteFromServer(setCookie: string): void {
    this.#given = '';
    this.#fromServers.add(setCookie.split(';', 1)[0].trim());
  }

  /** The changes that scripts have made, if the browser's Cookie header for a request hints at any. */
  async changesBefore(origin: string, header: string = ''): Promise<ScriptCookie[]> {
    const last = this.#headers.get(origin) ?? (this.#known.size === 0 ? '' : undefined);
    this.#headers.set(origin, header);
    return header === last ? this.#reading.then(() => []) : this.changes();
  }

  changes(): Promise<ScriptCookie[]> {
    const changes = this.#reading.then(() => this.#changes());
    this.#reading = changes.catch(() => undefined);
    return changes;
  }

  async #changes(): Promise<ScriptCookie[]> {
    const [before, now] = [this.#known, await this.#all()];
    this.#known = now;
    const set = [...now.values()].filter((cookie) => before.get(keyOf(cookie))?.value !== cookie.value);
    const removed = [...before.values()].filter((cookie) => !now.has(keyOf(cookie)));
    const own = [...set, ...removed.map((cookie) => ({ ...cookie, value: '', expires: 0 }))].filter(
      ({ name, value, httpOnly, expires }) =>
        !httpOnly && (expires === 0 || !this.#fromServers.has(`${name}=${value}`)),
    );
    for (const { name } of own) this.scripted.add(name);
    if (own.length > 0) this.#given = '';
    return own.map(asSetCookie);
  }

  async #all(): Promise<Map<string, BrowserCookie>> {
    const { cookies } = await this.session.send('Network.getAllCookies');
    return new Map(cookies.map((cookie) => [keyOf(cookie), cookie]));
  }
}
