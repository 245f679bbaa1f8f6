import type { Log } from '../../api/plugin.js';
import { discardPayload } from '../../model/body/payload.js';
import type { Reason } from '../../model/Reason.js';
import { wordsOf } from '../../model/reasons.js';
import type { Base, Result } from '../../model/rows.js';
import { originOf } from '../../model/url/target.js';
import type { Cookies } from '../../spiders/sites/Cookies.js';
import { isRedirect, redirectTarget } from '../../spiders/sites/responses.js';
import type { Scheduler } from '../../spiders/sites/Scheduler.js';
import type { SiteSession } from '../../spiders/sites/SiteSession.js';
import type { Thinkers } from '../../thinkers/ThinkerPool.js';
import type { LoginClient, LoginRequest, LoginResponse, ReadPage } from './LoginClient.js';
import type { LoginTask } from './protocol.js';

export interface LoginServices {
  scheduler: Scheduler;
  thinkers: Thinkers;
  cookies: Cookies;
  log: Log;
  base(): Base;
}

/** The requests of one login, through the sessions of the sites that they go to. */
export class SessionClient implements LoginClient {
  /** The sessions of the sites whose pages are fetched under the login. */
  readonly #sessions = new Set<SiteSession>();
  #isHolding = false;

  constructor(
    private readonly services: LoginServices,
    private readonly check: string | null,
  ) {}

  serve(session: SiteSession): void {
    if (this.#isHolding && !this.#sessions.has(session)) void session.hold();
    this.#sessions.add(session);
  }

  async send({ form, anonymous, ...request }: LoginRequest): Promise<LoginResponse | string> {
    const { url } = request;
    const session = this.services.scheduler.sessionOf(originOf(url));
    const withheld = request.withoutCookies ? (anonymous ? 'credentials' : 'cookie') : undefined;
    const fetched = await session.sendFirst({ ...request, withheld, read: 'page' });
    if (!('response' in fetched)) return wordsOf((fetched.result as Result).reason as Reason);
    const { response } = fetched;
    const { status, headers, payload } = response;
    const target = isRedirect(response) ? redirectTarget(response, url) : undefined;
    const seen: LoginResponse = { url, status, redirectTo: target?.origin ? target.url : null };
    if (!payload) return seen;
    const maxBytes = session.site.settings.max.parseBytes;
    const task: LoginTask = { url, headers, payload, maxBytes, check: this.check, form };
    try {
      return {
        ...seen,
        ...(await this.services.thinkers.work<ReadPage>({ type: 'work', worker: 'login', input: task })),
      };
    } catch (error) {
      discardPayload(payload);
      return (error as Error).message;
    }
  }

  async isAllowed(url: string): Promise<boolean> {
    const session = this.services.scheduler.sessionOf(originOf(url));
    await session.readRobots();
    return session.robots.refusal(session.site, url) === undefined;
  }

  /** After a failure the pages stay held, since the crawl is ending. */
  async undisturbed<T>(work: () => Promise<T>): Promise<T> {
    this.#isHolding = true;
    await Promise.all([...this.#sessions].map((session) => session.hold()));
    const result = await work();
    this.#isHolding = false;
    for (const session of this.#sessions) session.release();
    return result;
  }

  readonly forgetCookies = (url: string): void => this.services.cookies.forget(url);

  readonly hasCookies = (url: string): boolean => this.services.cookies.hasAny(url);
}
