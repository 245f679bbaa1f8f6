import type { Glance, LoginClient } from './LoginClient.js';
import { shown } from './places.js';
import { type Expectation, SIGNS, type Sign, signIn } from './signs.js';

/** A site whose pages mostly have no link to log out is not judged by it. */
const MOST_FALSE_ALARMS = 10;

/** `ended` says what shows it. */
export type Verdict = 'alive' | 'unknown' | { ended: string };

/** Tells whether a session still holds, by asking again for a page that was good while it did. */
export class Witness {
  /** A page that is known to tell a member from a guest. */
  #proven: string | undefined;
  #first: string | undefined;
  #latest: string | undefined;
  /** Of those two, the ones that a guest can read as well. */
  #public: string[] = [];
  #expectation: Expectation;
  #falseAlarms = 0;

  constructor(
    private readonly client: LoginClient,
    loginUrl: string | undefined,
  ) {
    this.#expectation = { loginUrl };
  }

  get knowsPage(): boolean {
    return this.#pages.length > 0;
  }

  get #pages(): string[] {
    return this.#proven ? [this.#proven] : [...new Set([this.#first ?? [], this.#latest ?? []].flat())];
  }

  signIn(glance: Glance): Sign | undefined {
    return signIn(glance, this.#expectation);
  }

  /** What the session's first page was like. */
  begin(url: string | undefined, offersLogout: boolean, keepsForm: boolean = false): void {
    this.#first = url;
    Object.assign(this.#expectation, { offersLogout, keepsForm });
  }

  noteGood(url: string): void {
    this.#latest = url;
    this.#falseAlarms--;
  }

  noteFalseAlarm(sign: Sign): void {
    if (sign === 'noLogout' && ++this.#falseAlarms > MOST_FALSE_ALARMS) this.#expectation.offersLogout = false;
  }

  /** For a page that a new login has brought back. */
  noteRecovered(url: string): void {
    this.#proven ??= url;
  }

  /** With `asksAsGuest`, it makes sure that a page which still looks good is not simply public. */
  async verdict(asksAsGuest: boolean): Promise<Verdict> {
    const good: string[] = [];
    for (const url of this.#pages) {
      const sign = await this.#signAt(url, false);
      if (sign === 'none') good.push(url);
      else if (sign) {
        this.#proven = url;
        return { ended: `${shown(url)} ${SIGNS[sign]}` };
      }
    }
    if (this.#proven) return good.length > 0 ? 'alive' : 'unknown';
    for (const url of asksAsGuest ? good.filter((page) => !this.#public.includes(page)) : []) {
      const sign = await this.#signAt(url, true);
      if (sign === 'none') this.#public = [...this.#public.filter((page) => this.#pages.includes(page)), url];
      else if (sign) {
        this.#proven = url;
        return 'alive';
      }
    }
    return 'unknown';
  }

  /** For after a new login. A page that stays bad has changed by itself, and tells nothing. */
  async review(): Promise<void> {
    const url = this.#proven;
    if (url === undefined || (await this.#signAt(url, false)) === 'none') return;
    this.#proven = undefined;
    if (this.#first === url) this.#first = undefined;
    if (this.#latest === url) this.#latest = undefined;
  }

  /** Undefined if the site could not say. */
  async #signAt(url: string, asGuest: boolean): Promise<Sign | 'none' | undefined> {
    const seen = await this.client.ask({ url, method: 'GET', asGuest });
    if (typeof seen === 'string') return undefined;
    return this.signIn(seen) ?? (seen.status < 300 ? 'none' : undefined);
  }
}
