import { namesLogin } from '../../html/signature/notices.js';
import type { Attempt, AttendedPage, Login } from './Login.js';
import type { Glance, LoginClient } from './LoginClient.js';
import { shown } from './places.js';
import { SIGNS, type Sign } from './signs.js';
import { Witness } from './Witness.js';

/** The first good page, which is stored so that a later process can tell that its cookies have gone stale. */
export interface FirstPage {
  url: string;
  offersLogout: boolean;
}

export interface Memory {
  first: FirstPage | undefined;
  remember(first: FirstPage): void;
}

function stale(evidence: string): Error {
  return new Error(
    `The cookies do not log in, or no longer: ${evidence}. Nothing is lost: with new cookies, the same command ` +
      'carries on. If they do, set site.login.check to a pattern that only a member sees.',
  );
}

/** A session that the user has brought along. It cannot be opened again, so the crawl stops where it ends. */
export class CookieLogin implements Login {
  readonly #witness: Witness;
  #lastTurn: Promise<unknown> = Promise.resolve();
  #checkedAt = 0;

  constructor(
    client: LoginClient,
    private readonly memory: Memory,
  ) {
    this.#witness = new Witness(client, undefined);
    if (memory.first) this.#witness.begin(memory.first.url, memory.first.offersLogout);
  }

  async attend<Result extends Attempt>(page: AttendedPage<Result>): Promise<Result> {
    const result = await page.fetch(false);
    const { glance } = result;
    const sign = glance && this.#witness.signIn(glance);
    if (!sign) {
      if (page.isGet && glance?.signs) this.#noteGood(page.url, glance.signs);
      return result;
    }
    const answeredAt = performance.now();
    this.#lastTurn = this.#lastTurn.then(() => this.#confirm(page, sign, answeredAt));
    await this.#lastTurn.catch((error: unknown) => {
      result.discard();
      throw error;
    });
    return result;
  }

  #noteGood(url: string, { offersLogout }: NonNullable<Glance['signs']>): void {
    if (!this.#witness.knowsPage) {
      this.#witness.begin(url, offersLogout);
      this.memory.remember({ url, offersLogout });
    }
    this.#witness.noteGood(url);
  }

  /** Throws if the answer is that of an ended session. */
  async #confirm({ url, isBase }: AttendedPage<Attempt>, sign: Sign, answeredAt: number): Promise<void> {
    const evidence = `${shown(url)} ${SIGNS[sign]}`;
    if (isBase && sign === 'loginRedirect' && !namesLogin(url)) throw stale(evidence);
    if (sign === 'check' && !this.#witness.knowsPage) throw stale(evidence);
    if (this.#checkedAt < answeredAt) {
      this.#checkedAt = performance.now();
      const verdict = await this.#witness.verdict(false);
      if (typeof verdict === 'object') throw stale(verdict.ended);
    }
    this.#witness.noteFalseAlarm(sign);
  }
}
