import { namesLogin } from '../../html/signature/notices.js';
import type { Login, PageResponse, PendingPage } from './Login.js';
import type { LoginClient, ResponseSummary } from './LoginClient.js';
import { shown } from './places.js';
import { Sequence } from './Sequence.js';
import { SessionCheck } from './SessionCheck.js';
import { SIGNS, type Sign } from './signs.js';

/** The first good page, which is stored so that a later process can tell that its cookies have gone stale. */
export interface FirstPage {
  url: string;
  offersLogout: boolean;
}

export interface Memory {
  first: FirstPage | undefined;
  remember(first: FirstPage): void;
}

export function stale(evidence: string): Error {
  return new Error(
    `The cookies do not log in, or no longer: ${evidence}. Nothing is lost: with new cookies, the same command ` +
      'carries on. If they do, set site.login.check to a pattern that only a logged-in user sees.',
  );
}

/** A session that the user has brought along. It cannot be opened again, so the crawl stops where it ends. */
export class CookieLogin implements Login {
  readonly #sessionCheck: SessionCheck;
  readonly #sequence = new Sequence();
  #checkedAt = 0;

  constructor(
    client: LoginClient,
    private readonly memory: Memory,
  ) {
    this.#sessionCheck = new SessionCheck(client, undefined);
    if (memory.first) this.#sessionCheck.begin(memory.first.url, memory.first.offersLogout);
  }

  async fetchLoggedIn<Result extends PageResponse>(page: PendingPage<Result>): Promise<Result> {
    const result = await page.fetch(false);
    // Without a browser, such a page cannot be asked for again.
    if (result.isRendered) return result;
    const { summary } = result;
    const sign = summary && this.#sessionCheck.expirySignOf(summary);
    if (!sign) {
      if (page.isGet && summary?.signs) this.#noteGood(page.url, summary.signs);
      return result;
    }
    const answeredAt = performance.now();
    const confirmed = this.#sequence.add(() => this.#confirm(page, sign, answeredAt));
    await confirmed.catch((error: unknown) => {
      result.discard();
      throw error;
    });
    return result;
  }

  #noteGood(url: string, { offersLogout }: NonNullable<ResponseSummary['signs']>): void {
    if (!this.#sessionCheck.knowsPage) {
      this.#sessionCheck.begin(url, offersLogout);
      this.memory.remember({ url, offersLogout });
    }
    this.#sessionCheck.noteGood(url);
  }

  /** Throws if the response comes from an ended session. */
  async #confirm({ url, isBase }: PendingPage<PageResponse>, sign: Sign, answeredAt: number): Promise<void> {
    const evidence = `${shown(url)} ${SIGNS[sign]}`;
    if (isBase && sign === 'loginRedirect' && !namesLogin(url)) throw stale(evidence);
    if (sign === 'check' && !this.#sessionCheck.knowsPage) throw stale(evidence);
    if (this.#checkedAt < answeredAt) {
      this.#checkedAt = performance.now();
      const state = await this.#sessionCheck.state(false);
      if (typeof state === 'object') throw stale(state.ended);
    }
    this.#sessionCheck.noteFalseAlarm(sign);
  }
}
