import type { Log } from '../../api/plugin.js';
import type { Login, PageResponse, PendingPage } from './Login.js';
import type { LoginClient } from './LoginClient.js';
import { shown } from './places.js';
import { Sequence } from './Sequence.js';
import { SessionCheck, type SessionState } from './SessionCheck.js';
import { LoginFailure, type LoginPlan, logIn } from './sendForm.js';
import { isStrong, type Sign } from './signs.js';

/** After this many responses from ended sessions, a page is fetched alone, since the page itself may end the session. */
const MOST_CONCURRENT_TRIES = 2;
/** The least time between two logins for the same sign of expiry, while the session's state is unknown. */
const FUTILE_MS = 60_000;
const CARRY_ON = 'Nothing is lost: the same command carries on.';

/** A response that an anonymous visitor could have got. The times are by `performance.now()`. */
interface PossibleExpiry {
  sign: Sign;
  sentAt: number;
  answeredAt: number;
}

/** A session that comes from a form: it is opened before the first page, and again when it has ended. */
export class FormLogin implements Login {
  readonly #sessionCheck: SessionCheck;
  #opening: Promise<void> | undefined;
  readonly #sequence = new Sequence();
  #loggedInAt = 0;
  #wasProven = false;
  /** Whether the site shows its form only to anonymous visitors, as the last login found. */
  #hidesForm = false;
  #lastCheck: { at: number; state: SessionState; isThorough: boolean } | undefined;
  /** When each sign last led to a login that nothing else called for. */
  readonly #triedAt = new Map<Sign, number>();

  constructor(
    private readonly client: LoginClient,
    private readonly plan: LoginPlan,
    private readonly log: Log,
  ) {
    this.#sessionCheck = new SessionCheck(client, plan.url);
  }

  get isProven(): boolean {
    return this.#wasProven;
  }

  async fetchLoggedIn<Result extends PageResponse>(page: PendingPage<Result>): Promise<Result> {
    this.#opening ??= this.#sequence.add(() => this.client.undisturbed(() => this.#open()));
    await this.#opening;
    let earlier: Sign | undefined;
    for (let tries = 0; tries < MOST_CONCURRENT_TRIES; tries++) {
      const result = await page.fetch(false);
      const sign = result.summary && this.#sessionCheck.expirySignOf(result.summary);
      if (!sign) {
        if (page.isGet && result.summary?.signs) this.#noteGood(page.url, earlier);
        return result;
      }
      const answeredAt = performance.now();
      const expiry = { sign, sentAt: result.sentAt, answeredAt };
      let isGenuine = false;
      try {
        isGenuine = await this.#sequence.add(() => this.#isGenuine(expiry));
      } finally {
        if (!isGenuine) result.discard();
      }
      if (isGenuine) return result;
      earlier = sign;
    }
    return this.#sequence.add(() => this.client.undisturbed(() => this.#fetchAlone(page)));
  }

  #noteGood(url: string, earlier: Sign | undefined): void {
    this.#sessionCheck.noteGood(url);
    if (!earlier) return;
    this.#sessionCheck.noteRecovered(url);
    this.#triedAt.delete(earlier);
  }

  /** Whether the response is what the page gives when logged in. If not, a newer session is open for a retry. */
  async #isGenuine({ sign, sentAt, answeredAt }: PossibleExpiry): Promise<boolean> {
    if (sentAt < this.#loggedInAt) return false;
    const state = await this.#stateAfter(answeredAt, isStrong(sign));
    const isWorthTrying = isStrong(sign) && performance.now() - (this.#triedAt.get(sign) ?? -FUTILE_MS) >= FUTILE_MS;
    if (state === 'alive' || (state === 'unknown' && !isWorthTrying)) {
      this.#sessionCheck.noteFalseAlarm(sign);
      this.#wasProven ||= state === 'alive';
      return true;
    }
    if (state === 'unknown') this.#triedAt.set(sign, performance.now());
    await this.client.undisturbed(async () => {
      await this.#renew();
      await this.#sessionCheck.review();
    });
    return false;
  }

  /** The session's state at `time` or later. A session that held after a response came also held when it was sent. */
  async #stateAfter(time: number, isThorough: boolean): Promise<SessionState> {
    const last = this.#lastCheck;
    if (last && last.at > time && (last.isThorough || !isThorough || last.state === 'alive')) return last.state;
    const at = performance.now();
    this.#lastCheck = { at, isThorough, state: await this.#sessionCheck.state(isThorough) };
    return this.#lastCheck.state;
  }

  /** A response that comes straight after a login is taken as genuine. */
  async #fetchAlone<Result extends PageResponse>(page: PendingPage<Result>): Promise<Result> {
    if ((await this.#sessionCheck.state(false)) === 'alive') {
      const result = await page.fetch(true);
      if (!result.summary || !this.#sessionCheck.expirySignOf(result.summary)) return result;
      result.discard();
    }
    await this.#renew();
    return page.fetch(true);
  }

  async #open(): Promise<void> {
    const { page, offersLogout, isProven, keepsForm } = await this.#logIn(
      `The login at ${shown(this.plan.url)} failed`,
      '',
    );
    const isGood = page?.signs && (isProven || keepsForm || !page.signs.asksPassword);
    this.#sessionCheck.begin(isGood ? page.url : undefined, offersLogout, keepsForm);
    this.#wasProven = isProven;
    this.log.info(`Logged in at ${shown(this.plan.url)}.`);
  }

  async #renew(): Promise<void> {
    await this.#logIn(`The session has ended, and a new login at ${shown(this.plan.url)} failed`, ` ${CARRY_ON}`);
    this.log.info('Logged in again, since the session seemed to have ended.');
  }

  async #logIn(failed: string, advice: string): ReturnType<typeof logIn> {
    try {
      const loggedIn = await logIn(this.client, this.plan, this.#hidesForm);
      this.#hidesForm = !loggedIn.hasShownForm;
      this.#loggedInAt = performance.now();
      this.#lastCheck = undefined;
      return loggedIn;
    } catch (error) {
      if (!(error instanceof LoginFailure)) throw error;
      throw new Error(`${failed}: ${error.message}${advice}`, { cause: error });
    }
  }
}
