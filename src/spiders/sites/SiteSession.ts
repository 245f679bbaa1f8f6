import { setTimeout as sleep } from 'node:timers/promises';
import type { SpiderEvent } from '../../api/events.js';
import type { Cause } from '../../api/records.js';
import { ServerStrain } from '../../config/builtin/throttles/ServerStrain.js';
import type { Site } from '../../config/sites/Sites.js';
import type { FetchRequest } from '../../model/fetching.js';
import type { QueuedRequest } from '../../model/QueuedRequest.js';
import type { Reason } from '../../model/Reason.js';
import { because, wordsOf } from '../../model/reasons.js';
import { backoffMs, isWorthRetrying, retryAfterMs } from '../../model/retries.js';
import type { Decision, Result } from '../../model/rows.js';
import { LONGEST_TIMER_MS } from '../../model/timers.js';
import { targetOf } from '../../model/url/target.js';
import { unanswered, type Visit } from '../../model/Visit.js';
import type { SpiderAnswer, SpiderResult } from '../protocol.js';
import type { SpiderPool } from '../SpiderPool.js';
import type { Cookies } from './Cookies.js';
import type { SharedPace } from './Coordinator.js';
import type { SiteLoad } from './Load.js';
import { OUTAGE, Outage } from './Outage.js';
import { Pace } from './Pace.js';
import { SiteQueue } from './SiteQueue.js';
import { SiteRobots } from './SiteRobots.js';

/** After this many answers in a row that ask for an impractical wait, the site is taken at its word. */
const MOST_REFUSALS = 3;
/** The least number of a site's pages that may wait for a thinker before its fetching stops. */
const LEAST_UNREAD = 256;
/** While other sites wait for a spider, one that a site has got is given back after this many further jobs. */
const REQUESTS_PER_SPIDER = 12;

export interface SiteServices {
  spiders: SpiderPool;
  cookies: Cookies;
  sharedPace: SharedPace | undefined;
  /** The site in its present role. */
  siteFor(key: string): Site;
  announce(event: SpiderEvent): void;
  /** Ends the crawl, leaving what waits for the next process. */
  fail(error: unknown): void;
}

/** What a session needs of the scheduler. */
export interface SpiderShare {
  /** The session may have a request to start. */
  wake(session: SiteSession): void;
  /** Gives back a spider. */
  release(): void;
  /** Sends one request at a time, over all sites, until `work` has settled. */
  isolate<T>(work: Promise<T>): Promise<T>;
}

/** A request without what the session adds to it. */
export type PageRequest = Omit<FetchRequest, 'site' | 'cookie' | 'isRetry'> & {
  /** No cookie of the jar is sent, and none is kept. */
  asGuest?: boolean;
};

/** The last answer to a request, and the cookies that it was asked with. */
export interface Fetched {
  response: SpiderAnswer;
  cookie: string | undefined;
  /** By `performance.now()`. */
  sentAt: number;
  /** That of robots.txt. */
  decisions: Decision[] | undefined;
}

/** All dealings with one site: its queue, pace, robots.txt, cookies and retries. */
export class SiteSession {
  readonly queue = new SiteQueue();
  readonly robots = new SiteRobots();
  /** The pool's spiders that it holds. */
  spiders = 0;
  /** Set while robots.txt is being fetched. */
  readingRobots: Promise<void> | undefined;
  readonly #pace: Pace;
  readonly #outage = new Outage();
  /** Set while the site's last tries wait for their turn. */
  #beforeLastTries: Promise<void> | undefined;
  readonly #strain = new ServerStrain();
  /** Jobs within `fetch`; requests that a spider has, started or not; pages that wait for a thinker. */
  #requests = 0;
  #permitted = 0;
  #unread = 0;
  #requestsLeft = 0;
  /** As `#permitted`, but counted one by one where many are permitted together. */
  #sent = 0;
  #refusals = 0;
  /** What each job comes to once the site is asked no more. */
  #closed: Visit | undefined;
  #isRecalling = false;
  /** Set while only errands may go. `onQuiet` is called when no request is under way. */
  #held: { onQuiet(): void } | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(
    readonly key: string,
    private readonly services: SiteServices,
    private readonly share: SpiderShare,
  ) {
    this.#pace = new Pace(this.site);
  }

  get site(): Site {
    return this.services.siteFor(this.key);
  }

  /** Its jobs that are not being fetched yet. */
  get waiting(): number {
    return Math.max(0, this.#requests - this.spiders);
  }

  get load(): SiteLoad {
    const { site } = this;
    const { waitsFor, gapMs } = this.#pace.limit(site);
    const hasNext = this.queue.length > 0 || this.#permitted > this.spiders;
    const isOwnTurn = hasNext && !this.readingRobots && !this.#held;
    return {
      origin: this.key,
      waitsFor: isOwnTurn ? waitsFor : !hasNext && this.#permitted === 0 && this.#requests > 0 ? 'retries' : 'answers',
      gapMs,
      mostSpiders: site.local ? null : site.settings.spiders,
      mostThinkers: site.settings.thinkers,
      strain: this.#strain.verdict,
    };
  }

  get requests(): number {
    return this.#requests;
  }

  get wantsSpider(): boolean {
    return (this.queue.length > 0 || this.queue.hasPriorityRequest) && this.spiders < this.site.profile.atOnce;
  }

  /** Resolves to the site's last answer, or to the visit of a job that was forbidden or has failed. */
  async fetch(request: QueuedRequest, toSend: PageRequest): Promise<Fetched | Visit> {
    this.#requests++;
    const outcome = await this.#send(request, toSend, request.isLastTry ? this.site.settings.retries : 0, false);
    this.#requests--;
    return outcome;
  }

  /** A request outside the crawl. It keeps the site's pace, goes before all jobs, and is not put to robots.txt. */
  sendFirst(toSend: PageRequest): Promise<Fetched | Visit> {
    return this.#send(undefined, toSend, 0, false);
  }

  /** Gives the site a moment to recover, and then another chance. */
  prepareLastTry(): Promise<void> {
    this.#beforeLastTries ??= sleep(backoffMs(this.site.settings.retries), undefined, { ref: false }).then(() => {
      this.#beforeLastTries = undefined;
      if (this.#closed?.result === OUTAGE) this.#closed = undefined;
      this.robots.forgetFailure();
    });
    return this.#beforeLastTries;
  }

  /** Starts no job until `release`, and resolves once those under way have their answers. */
  hold(): Promise<void> {
    return new Promise((onQuiet) => {
      this.#held = { onQuiet };
      if (this.#permitted === 0) onQuiet();
      else this.services.spiders.recall(this.key);
    });
  }

  release(): void {
    this.#held = undefined;
    this.share.wake(this);
  }

  /** Counts a page as unread until `reading` has settled, so that one site cannot fill the thinkers' queue. */
  async whileUnread<T>(reading: Promise<T>): Promise<T> {
    this.#unread++;
    const result = await reading;
    if (this.#unread-- >= LEAST_UNREAD) this.share.wake(this);
    return result;
  }

  /** Answers how many of the jobs still waited. */
  drop(requests: Set<QueuedRequest>): number {
    const dropped = this.queue.drop(requests);
    this.#requests -= dropped;
    return dropped;
  }

  /** Undefined while what is known of robots.txt is good. */
  readRobots(): Promise<void> | undefined {
    if (!this.readingRobots && this.robots.isDue) this.readingRobots = this.#readRobots().catch(this.services.fail);
    return this.readingRobots;
  }

  /** Lets the next request go on a spider of the pool, if it is time. */
  start(): boolean {
    if (!this.#mayStart() || this.spiders >= this.site.profile.atOnce || !this.#isTime()) return false;
    this.spiders++;
    this.#requestsLeft = Math.min(this.#requestsLeft + REQUESTS_PER_SPIDER, this.spiders * REQUESTS_PER_SPIDER);
    this.#startFirst();
    return true;
  }

  /** Lets jobs go that will wait at the spider for the site's requests under way. */
  startAhead(othersWait: boolean): void {
    if (this.spiders === 0 || this.services.sharedPace) return;
    const most = this.spiders + this.#pace.requestsAhead(this.spiders);
    // The last jobs stay here while the site could get more spiders, or they might wait behind a slow page.
    const kept = this.spiders < this.site.profile.atOnce ? this.spiders : 0;
    while (this.#permitted < most && this.queue.length > kept && (!othersWait || this.#requestsLeft > 0)) {
      if (!this.#mayStart()) return;
      if (othersWait) this.#requestsLeft--;
      this.#startFirst();
    }
  }

  /** Ends the forbidden jobs at the head of the queue, and answers whether a request is left there. */
  #mayStart(): boolean {
    const { queue, site } = this;
    if (this.#held) return queue.hasPriorityRequest;
    for (let request = queue.firstRequest; request; request = queue.firstRequest) {
      if (!this.#closed && this.readRobots() !== undefined) return queue.hasPriorityRequest;
      const refusal = this.#closed ?? this.robots.refusal(site, request.url);
      if (!refusal) return queue.hasPriorityRequest || this.#unread < Math.max(LEAST_UNREAD, 2 * site.settings.spiders);
      queue.refuseFirstRequest(refusal);
    }
    return queue.hasPriorityRequest;
  }

  #isTime(): boolean {
    const waitMs = Math.ceil(this.#pace.nextAt() - performance.now());
    if (waitMs <= 0) return this.services.sharedPace?.admits(this) ?? true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.share.wake(this), Math.min(LONGEST_TIMER_MS, waitMs)).unref();
    return false;
  }

  #startFirst(): void {
    const now = performance.now();
    this.#permitted++;
    this.#pace.started(now);
    this.services.sharedPace?.started(this, Math.max(0, this.#pace.nextAt() - now));
    this.queue.startFirst();
  }

  async #readRobots(): Promise<void> {
    const events = await this.robots.read(this.site, async (url) => {
      const outcome = await this.sendFirst({ url, method: 'GET', read: 'robots' });
      return 'response' in outcome ? outcome.response : (outcome.result as Result & { cause: Cause; reason: Reason });
    });
    this.#pace.crawlDelayMs = this.robots.crawlDelayMs(this.site);
    this.readingRobots = undefined;
    for (const event of events) this.services.announce(event);
    this.share.wake(this);
  }

  /** Waits for a turn, makes the request, and makes it again if that is called for. */
  async #send(
    request: QueuedRequest | undefined,
    page: PageRequest,
    retries: number,
    alone: boolean,
  ): Promise<Fetched | Visit> {
    const turn = this.queue.join(request);
    this.share.wake(this);
    const refusal = await turn;
    if (refusal) return refusal;

    // A redirect of robots.txt may lead to another site, which must not get this one's headers.
    const site = page.read === 'robots' ? this.services.siteFor(targetOf(page.url).origin) : this.site;
    const profile = page.asGuest ? { ...site.profile, useCookies: false } : site.profile;
    this.services.cookies.yieldToConfigured(page.url, profile.secretHeaders);
    const cookie = profile.useCookies ? this.services.cookies.headerFor(page.url) : undefined;
    const toSend: FetchRequest = { site: profile, ...page };
    if (cookie) toSend.cookie = cookie;
    if (retries > 0) toSend.isRetry = true;
    const load = Math.min(++this.#sent, this.spiders);
    const startedAt = performance.now();
    const result = await this.services.spiders.fetch(this.key, this.spiders, toSend);
    this.#sent--;
    if (request && !site.local) this.#strain.hear(load, result);

    const { settings } = this.site;
    const waitMs = retryAfterMs(result);
    this.#finished(result, startedAt, retries > 0, waitMs > settings.max.wait ? 0 : waitMs);
    if ('status' in result && waitMs > settings.max.wait) return this.#refused(result, waitMs);
    const cause = 'cause' in result ? result.cause : undefined;
    const tries = retries + ('resent' in result ? 1 : 0);
    if (cause === 'unsent') return this.#send(request, page, tries, alone);
    const mayRepeat = page.method === 'GET';
    if (request) this.#watchForOutage(page, result);
    if (cause === 'crash' && mayRepeat && !alone) return this.share.isolate(this.#send(request, page, retries, true));
    this.#refusals = 0;
    if (mayRepeat && tries < settings.retries && isWorthRetrying(result)) {
      await sleep(backoffMs(tries), undefined, { ref: false });
      return this.#send(request, page, tries + 1, alone);
    }
    if ('status' in result)
      return { response: result, cookie, sentAt: startedAt, decisions: this.robots.decisions(this.site) };
    if (cause === 'disk') throw new Error(wordsOf(result.reason));
    const reason = cause === 'crash' ? because('spiderCrash', alone ? 2 : 1, result.reason) : result.reason;
    return this.#failure(cause as Cause, reason, result);
  }

  #watchForOutage({ url, method }: PageRequest, result: SpiderResult): void {
    const status = 'status' in result ? result.status : null;
    if (!isWorthRetrying(result)) {
      this.#outage.noteGood(method === 'GET' && status !== null && status < 400 ? url : undefined);
      return;
    }
    const good = this.#outage.noteFailure(status, performance.now());
    if (good !== undefined) this.#askWhetherDown(good, status).catch(this.services.fail);
  }

  async #askWhetherDown(url: string, lastStatus: number | null): Promise<void> {
    const outcome = await this.#send(
      undefined,
      { url, method: 'GET', read: 'none' },
      this.site.settings.retries,
      false,
    );
    if ('response' in outcome && !isWorthRetrying(outcome.response)) {
      this.#outage.noteGood(url);
      if (lastStatus !== 429) this.#pace.forgetRefusals(this.site);
    } else if (this.#outage.confirm(performance.now())) this.#closed ??= { result: OUTAGE };
    this.share.wake(this);
  }

  #finished(result: SpiderResult, startedAt: number, retry: boolean, pauseMs: number): void {
    if (--this.#permitted < this.spiders) {
      this.spiders--;
      this.share.release();
    }
    if ('cause' in result && result.cause === 'unsent') this.#pace.handedBack();
    else {
      const { status, latencyMs } = 'status' in result ? result : { status: null, latencyMs: result.timeMs };
      this.#pace.finished({ status, startedAt, latencyMs, retry }, performance.now(), pauseMs);
    }
    if (this.#permitted === 0) this.#held?.onQuiet();
    const wasRecalling = this.#isRecalling;
    this.#isRecalling = this.#permitted > this.spiders && this.#pace.requestsAhead(1) === 0;
    if (this.#isRecalling && !wasRecalling) this.services.spiders.recall(this.key);
    this.services.sharedPace?.finished(this, pauseMs);
    this.share.wake(this);
  }

  #failure(cause: Cause, reason: Reason, { timeMs }: SpiderResult, status: number | null = null): Visit {
    const result = { ...unanswered(cause === 'private' ? 'FETCH_FORBIDDEN' : 'FETCH_ERROR', cause, reason), status };
    return { result, timeMs: Math.round(timeMs), decisions: this.robots.decisions(this.site) };
  }

  /** For an answer that asks for a wait too long to sit out. */
  #refused(response: SpiderAnswer, waitMs: number): Visit {
    const { baseSite, listed, settings } = this.site;
    const reason = because('longWait', this.key, settings.max.wait);
    const asked = because('retryAfter', response.status, Math.round(waitMs / 1000), reason);
    if (++this.#refusals < MOST_REFUSALS) return this.#failure('wait', asked, response, response.status);
    if (baseSite && !listed) throw new Error(`${wordsOf(asked)}. Run the same command after that time to carry on.`);
    this.#closed = { result: unanswered('FETCH_ERROR', 'wait', reason) };
    return this.#failure('wait', reason, response, response.status);
  }
}
