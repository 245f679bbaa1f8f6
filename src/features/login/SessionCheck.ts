import type { LoginClient, ResponseSummary } from './LoginClient.js';
import { shown } from './places.js';
import { type Expectation, expirySignOf, SIGNS, type Sign } from './signs.js';

/** After this many false alarms, a missing link to log out is no longer a sign of expiry. */
const MOST_FALSE_ALARMS = 10;

/** `ended` holds the evidence that the session has ended. */
export type SessionState = 'alive' | 'unknown' | { ended: string };

/** Tells whether a session still holds, by asking again for a page that was good while it did. */
export class SessionCheck {
  /** A page that is known to differ for a logged-in and an anonymous visitor. */
  #proven: string | undefined;
  #first: string | undefined;
  #latest: string | undefined;
  /** Which of the first and the latest good page can be read anonymously. */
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

  expirySignOf(summary: ResponseSummary): Sign | undefined {
    return expirySignOf(summary, this.#expectation);
  }

  /** Records the session's first page, which later pages are expected to resemble. */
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

  /** Records a page that a new login has brought back. */
  noteRecovered(url: string): void {
    this.#proven ??= url;
  }

  /** With `comparesAnonymously`, also makes sure that a page which still looks good is not simply public. */
  async state(comparesAnonymously: boolean): Promise<SessionState> {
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
    for (const url of comparesAnonymously ? good.filter((page) => !this.#public.includes(page)) : []) {
      const sign = await this.#signAt(url, true);
      if (sign === 'none') this.#public = [...this.#public.filter((page) => this.#pages.includes(page)), url];
      else if (sign) {
        this.#proven = url;
        return 'alive';
      }
    }
    return 'unknown';
  }

  /** After a new login, forgets a proven page that is still bad: that page has changed by itself. */
  async review(): Promise<void> {
    const url = this.#proven;
    if (url === undefined || (await this.#signAt(url, false)) === 'none') return;
    this.#proven = undefined;
    if (this.#first === url) this.#first = undefined;
    if (this.#latest === url) this.#latest = undefined;
  }

  /** Undefined if the request failed, or its response is neither good nor a sign of expiry. */
  async #signAt(url: string, withoutCookies: boolean): Promise<Sign | 'none' | undefined> {
    const seen = await this.client.send({ url, method: 'GET', withoutCookies });
    if (typeof seen === 'string') return undefined;
    return this.expirySignOf(seen) ?? (seen.status < 300 ? 'none' : undefined);
  }
}
