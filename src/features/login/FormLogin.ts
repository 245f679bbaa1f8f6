import type { Log } from '../../api/plugin.js';
import type { Attempt, AttendedPage, Login } from './Login.js';
import type { LoginClient } from './LoginClient.js';
import { shown } from './places.js';
import { LoginFailure, type LoginPlan, logIn } from './sendForm.js';
import { isStrong, type Sign } from './signs.js';
import { type Verdict, Witness } from './Witness.js';

/** After this many answers from ended sessions, a page is fetched alone: it may be what ends them. */
const MOST_TRIES_IN_COMPANY = 2;
/** Where nothing tells whether the session holds, a sign that a login did not cure brings another only after this. */
const FUTILE_MS = 60_000;
const CARRY_ON = 'Nothing is lost: the same command carries on.';

/** An answer that a guest could have got. The times are by `performance.now()`. */
interface Doubt {
  sign: Sign;
  sentAt: number;
  answeredAt: number;
}

/** A session that comes from a form: it is opened before the first page, and again when it has ended. */
export class FormLogin implements Login {
  readonly #witness: Witness;
  #opening: Promise<void> | undefined;
  /** The doubts are settled one at a time, so that one login serves them all. It stays rejected once one has failed. */
  #lastTurn: Promise<unknown> = Promise.resolve();
  #loggedInAt = 0;
  #wasProven = false;
  /** Whether the site shows its form to a guest alone, once a login has told. */
  #hidesForm = false;
  #judged: { at: number; verdict: Verdict; isThorough: boolean } | undefined;
  /** When each sign last led to a login that nothing else called for. */
  readonly #triedAt = new Map<Sign, number>();

  constructor(
    private readonly client: LoginClient,
    private readonly plan: LoginPlan,
    private readonly log: Log,
  ) {
    this.#witness = new Witness(client, plan.url);
  }

  get isProven(): boolean {
    return this.#wasProven;
  }

  async attend<Result extends Attempt>(page: AttendedPage<Result>): Promise<Result> {
    this.#opening ??= this.#inTurn(() => this.client.undisturbed(() => this.#open()));
    await this.#opening;
    let earlier: Sign | undefined;
    for (let tries = 0; tries < MOST_TRIES_IN_COMPANY; tries++) {
      const result = await page.fetch(false);
      const sign = result.glance && this.#witness.signIn(result.glance);
      if (!sign) {
        if (page.isGet && result.glance?.signs) this.#noteGood(page.url, earlier);
        return result;
      }
      const answeredAt = performance.now();
      const doubt = { sign, sentAt: result.sentAt, answeredAt };
      let stands = false;
      try {
        stands = await this.#inTurn(() => this.#stands(doubt));
      } finally {
        if (!stands) result.discard();
      }
      if (stands) return result;
      earlier = sign;
    }
    return this.#inTurn(() => this.client.undisturbed(() => this.#fetchAlone(page)));
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const turn = this.#lastTurn.then(work);
    this.#lastTurn = turn;
    return turn;
  }

  #noteGood(url: string, earlier: Sign | undefined): void {
    this.#witness.noteGood(url);
    if (!earlier) return;
    this.#witness.noteRecovered(url);
    this.#triedAt.delete(earlier);
  }

  /** Whether the answer is the page's own. If not, there is a newer session to ask in. */
  async #stands({ sign, sentAt, answeredAt }: Doubt): Promise<boolean> {
    if (sentAt < this.#loggedInAt) return false;
    const verdict = await this.#verdictAfter(answeredAt, isStrong(sign));
    const isWorthTrying = isStrong(sign) && performance.now() - (this.#triedAt.get(sign) ?? -FUTILE_MS) >= FUTILE_MS;
    if (verdict === 'alive' || (verdict === 'unknown' && !isWorthTrying)) {
      this.#witness.noteFalseAlarm(sign);
      this.#wasProven ||= verdict === 'alive';
      return true;
    }
    if (verdict === 'unknown') this.#triedAt.set(sign, performance.now());
    await this.client.undisturbed(async () => {
      await this.#renew();
      await this.#witness.review();
    });
    return false;
  }

  /** A session that held after an answer came also held when it was given. */
  async #verdictAfter(time: number, isThorough: boolean): Promise<Verdict> {
    const last = this.#judged;
    if (last && last.at > time && (last.isThorough || !isThorough || last.verdict === 'alive')) return last.verdict;
    const at = performance.now();
    this.#judged = { at, isThorough, verdict: await this.#witness.verdict(isThorough) };
    return this.#judged.verdict;
  }

  /** What a page answers straight after a login is its own answer. */
  async #fetchAlone<Result extends Attempt>(page: AttendedPage<Result>): Promise<Result> {
    if ((await this.#witness.verdict(false)) === 'alive') {
      const result = await page.fetch(true);
      if (!result.glance || !this.#witness.signIn(result.glance)) return result;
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
    this.#witness.begin(isGood ? page.url : undefined, offersLogout, keepsForm);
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
      this.#judged = undefined;
      return loggedIn;
    } catch (error) {
      if (!(error instanceof LoginFailure)) throw error;
      throw new Error(`${failed}: ${error.message}${advice}`);
    }
  }
}
