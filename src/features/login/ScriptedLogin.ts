import { namesLogin } from '../../html/signature/notices.js';
import type { Login, PageResponse, PendingPage } from './Login.js';
import { shown } from './places.js';
import { Sequence } from './Sequence.js';
import { expirySignOf, isStrong, SIGNS, type Sign } from './signs.js';

const MOST_TRIES = 3;
/** After a login that did not help a page, the least time before the next that only such a page calls for. */
const FUTILE_MS = 60_000;

export interface ScriptedSession {
  /** Opens the session. Absent for one that the user has brought along. */
  logIn?(isRenewal: boolean): Promise<void>;
  /** Watches the pages that no browser has run. */
  inner?: Login;
  /** The error for a session that does not hold. */
  failure(evidence: string): Error;
}

/**
 * The session of an application. Its server sends everybody the same shell, so only a page that a browser has run shows
 * whether the session holds.
 */
export class ScriptedLogin implements Login {
  /** The first and the latest page that were good. */
  readonly #good: PendingPage<PageResponse>[] = [];
  #opening: Promise<unknown> | undefined;
  readonly #sequence = new Sequence();
  #loggedInAt = 0;
  #checkedAt = 0;
  #futileAt = -FUTILE_MS;

  constructor(private readonly session: ScriptedSession) {}

  get isProven(): boolean {
    return this.#loggedInAt > 0;
  }

  async fetchLoggedIn<Result extends PageResponse>(page: PendingPage<Result>): Promise<Result> {
    const { inner, logIn, failure } = this.session;
    this.#opening ??= logIn && this.#sequence.add(() => this.#logIn(false));
    await this.#opening;
    for (let tries = 1; ; tries++) {
      const startedAt = performance.now();
      const result = await (inner?.fetchLoggedIn(page) ?? page.fetch(false));
      const sign = this.#signOf(page.url, result);
      if (!sign) {
        if (page.isGet && result.summary?.signs) this.#good[Math.min(1, this.#good.length)] = page;
        return result;
      }
      const answeredAt = performance.now();
      const evidence = `${shown(page.url)} ${SIGNS[sign]}`;
      const isFresh = tries > 1 && startedAt >= this.#loggedInAt;
      const isGenuine = await this.#sequence
        .add(async () => {
          if (this.#good.length === 0 && page.isBase) throw failure(evidence);
          if (isFresh) this.#futileAt = answeredAt;
          return isFresh || tries === MOST_TRIES || (startedAt >= this.#loggedInAt && (await this.#holds(answeredAt)));
        })
        .catch((error: unknown) => {
          result.discard();
          throw error;
        });
      if (isGenuine) return result;
      result.discard();
    }
  }

  async #logIn(isRenewal: boolean): Promise<void> {
    await this.session.logIn?.(isRenewal);
    this.#loggedInAt = performance.now();
  }

  #signOf(url: string, { summary, isRendered }: PageResponse): Sign | undefined {
    if (!summary || summary.status === 403 || (this.session.inner && !isRendered)) return undefined;
    const sign = expirySignOf(summary, {});
    const isLoginPage = namesLogin(url.slice(new URL(url).origin.length));
    return sign && isStrong(sign) && !isLoginPage ? sign : undefined;
  }

  /** Whether the session held at `time`. If it did not, a new one is open, or this throws. */
  async #holds(time: number): Promise<boolean> {
    const { logIn, failure } = this.session;
    let evidence: string | undefined;
    if (!logIn || time - this.#futileAt < FUTILE_MS) {
      if (this.#checkedAt > time) return true;
      this.#checkedAt = performance.now();
      for (const page of this.#good) {
        const sign = evidence ? undefined : this.#signOf(page.url, await page.fetch(true));
        if (sign) evidence = `${shown(page.url)} ${SIGNS[sign]}`;
      }
      if (!evidence) return true;
      if (!logIn) throw failure(evidence);
    }
    await this.#logIn(true);
    return false;
  }
}
