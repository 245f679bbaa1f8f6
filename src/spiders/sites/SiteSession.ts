import { setTimeout as sleep } from 'node:timers/promises';
import type { SpiderEvent } from '../../api/events.js';
import type { Cause } from '../../api/records.js';
import type { Answer } from '../../api/throttle.js';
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
import type { SpiderResponse, SpiderResult } from '../protocol.js';
import type { SpiderPool } from '../SpiderPool.js';
import type { Cookies } from './Cookies.js';
import type { SharedPace } from './Coordinator.js';
import type { SiteLoad } from './Load.js';
import { OUTAGE, Outage } from './Outage.js';
import { Pace } from './Pace.js';
import type { RobotsFiles } from './RobotsFiles.js';
import { SiteQueue } from './SiteQueue.js';
import { SiteRobots } from './SiteRobots.js';

/** After this many responses in a row with a Retry-After beyond `site.wait.max`, the site is given up. */
const MOST_LONG_WAITS = 3;
/** The least number of a site's pages that may wait for a thinker before its fetching stops. */
const LEAST_UNREAD = 256;
/** While other sites wait for a spider, a site gives each of its spiders back after this many further requests. */
const REQUESTS_PER_SPIDER = 12;

export interface SiteServices {
  spiders: Pick<SpiderPool, 'fetch' | 'cancel'>;
  cookies: Cookies;
  sharedPace: SharedPace | undefined;
  robotsFiles?: RobotsFiles;
  /** Whether a feature's stage is full, so that only priority requests may start. */
  holdsQueues?(): boolean;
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
  /** The request is sent without the jar's cookies, and the cookies of its response are not kept. */
  withoutCookies?: boolean;
};

/** The last response to a request, and the Cookie header that the request was sent with. */
export interface Fetched {
  response: SpiderResponse;
  cookie: string | undefined;
  /** When the request was sent, by `performance.now()`. */
  sentAt: number;
  /** The decision of robots.txt to accept the URL. */
  decisions: Decision[] | undefined;
}

/** All dealings with one site: its queue, pace, robots.txt, cookies and retries. */
export class SiteSession {
  readonly queue = new SiteQueue();
  readonly robots = new SiteRobots();
  /** How many of the pool's spiders the site holds. */
  spiders = 0;
  /** Set while robots.txt is being fetched. */
  readingRobots: Promise<void> | undefined;
  readonly #pace: Pace;
  readonly #outage = new Outage();
  /** Set during the pause before the site's failed requests get their last try. */
  #beforeLastTries: Promise<void> | undefined;
  readonly #strain = new ServerStrain();
  /** The calls of `fetch` and `prepareLastTry` that have not settled. */
  #requests = 0;
  /** The requests that a spider has, started or not. */
  #dispatched = 0;
  /** The site's pages that wait for a thinker. */
  #unread = 0;
  /** How many more requests may be dispatched ahead while other sites wait. */
  #requestsLeft = 0;
  /** Counts what `#dispatched` does, but rises one by one where many requests are dispatched together. */
  #sent = 0;
  #longWaits = 0;
  /** The visit that every request gets once the site has been given up. */
  #givenUp: Visit | undefined;
  #isCancelling = false;
  /** Set while only priority requests may start. `onQuiet` is called when no request is under way. */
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

  /** How many of the site's requests are not being fetched yet. */
  get waiting(): number {
    return Math.max(0, this.#requests - this.spiders);
  }

  get load(): SiteLoad {
    const { site } = this;
    const { waitsFor, gapMs } = this.#pace.limit(site);
    const hasNext = this.queue.length > 0 || this.#dispatched > this.spiders;
    const isReady = hasNext && !this.readingRobots && !this.#held;
    return {
      origin: this.key,
      waitsFor: isReady ? waitsFor : !hasNext && this.#dispatched === 0 && this.#requests > 0 ? 'retries' : 'responses',
      gapMs,
      mostSpiders: site.local ? null : site.settings.spiders,
      mostThinkers: site.settings.thinkers,
      strain: this.#strain.verdict,
    };
  }

  get crawlDelayMs(): number {
    return this.#pace.crawlDelayMs;
  }

  get requests(): number {
    return this.#requests;
  }

  /** Whether a new session would ask the site too soon. */
  get isToldToWait(): boolean {
    return this.#givenUp !== undefined || this.#pace.nextAt() > performance.now();
  }

  get wantsSpider(): boolean {
    return (this.queue.length > 0 || this.queue.hasPriorityRequest) && this.spiders < this.site.profile.atOnce;
  }

  /** Resolves to the last response after any retries, or to the visit of a request that was forbidden or has failed. */
  async fetch(request: QueuedRequest, toSend: PageRequest): Promise<Fetched | Visit> {
    this.#requests++;
    const outcome = await this.#send(request, toSend, request.isLastTry ? this.site.settings.retries : 0, false);
    this.#requests--;
    return outcome;
  }

  /** Sends a priority request, which keeps the site's pace, goes before the queue, and is not checked against robots.txt. */
  sendFirst(toSend: PageRequest): Promise<Fetched | Visit> {
    return this.#send(undefined, toSend, 0, false);
  }

  /** Gives the site a moment to recover, and then another chance. */
  async prepareLastTry(): Promise<void> {
    this.#beforeLastTries ??= sleep(backoffMs(this.site.settings.retries), undefined, { ref: false }).then(() => {
      this.#beforeLastTries = undefined;
      if (this.#givenUp?.result === OUTAGE) this.#givenUp = undefined;
      this.robots.forgetFailure();
    });
    this.#requests++;
    await this.#beforeLastTries;
    this.#requests--;
  }

  /** Starts only priority requests until `release`. Resolves once no request is under way. */
  hold(): Promise<void> {
    return new Promise((onQuiet) => {
      this.#held = { onQuiet };
      if (this.#dispatched === 0) onQuiet();
      else this.services.spiders.cancel(this.key);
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

  /** Takes requests out of the queue, and returns how many of them still waited there. */
  drop(requests: Set<QueuedRequest>): number {
    const dropped = this.queue.drop(requests);
    this.#requests -= dropped;
    return dropped;
  }

  /** Fetches robots.txt if that is due. Returns undefined while the known rules are still valid. */
  readRobots(): Promise<void> | undefined {
    if (!this.readingRobots && this.robots.isDue) this.readingRobots = this.#readRobots().catch(this.services.fail);
    return this.readingRobots;
  }

  /** Starts the next request on a further spider if the site's limits allow, and returns whether it did. */
  start(): boolean {
    if (!this.#mayStart() || this.spiders >= this.site.profile.atOnce || !this.#isTime()) return false;
    this.spiders++;
    this.#requestsLeft = Math.min(this.#requestsLeft + REQUESTS_PER_SPIDER, this.spiders * REQUESTS_PER_SPIDER);
    this.#startFirst();
    return true;
  }

  /** Dispatches requests ahead of time, which wait at the spider for the site's requests under way. */
  startAhead(othersWait: boolean): void {
    if (this.spiders === 0 || this.services.sharedPace) return;
    const most = this.spiders + this.#pace.requestsAhead(this.spiders);
    // The last requests stay in the queue while the site could get more spiders, or they might wait behind a slow page.
    const kept = this.spiders < this.site.profile.atOnce ? this.spiders : 0;
    while (this.#dispatched < most && this.queue.length > kept && (!othersWait || this.#requestsLeft > 0)) {
      if (!this.#mayStart()) return;
      if (othersWait) this.#requestsLeft--;
      this.#startFirst();
    }
  }

  /** Ends the forbidden requests at the head of the queue, and returns whether a request is left that may start. */
  #mayStart(): boolean {
    const { queue, site } = this;
    if (this.#held || this.services.holdsQueues?.()) return queue.hasPriorityRequest;
    for (let request = queue.firstRequest; request; request = queue.firstRequest) {
      if (!this.#givenUp && this.readRobots() !== undefined) return queue.hasPriorityRequest;
      const refusal = this.#givenUp ?? this.robots.refusal(site, request.url);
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
    this.#dispatched++;
    this.#pace.started(now);
    this.services.sharedPace?.started(this, Math.max(0, this.#pace.nextAt() - now));
    this.queue.startFirst();
  }

  async #readRobots(): Promise<void> {
    const events = await this.robots.read(this.site, async (url) => {
      const send = (): Promise<Fetched | Visit> => this.sendFirst({ url, method: 'GET', read: 'robots' });
      const outcome = await (this.services.robotsFiles?.through(url, this.site.profile, send) ?? send());
      return 'response' in outcome ? outcome.response : (outcome.result as Result & { cause: Cause; reason: Reason });
    });
    this.#pace.crawlDelayMs = this.robots.crawlDelayMs(this.site);
    this.readingRobots = undefined;
    for (const event of events) this.services.announce(event);
    this.share.wake(this);
  }

  /** Waits in the queue, sends the request, and retries it where that is called for. */
  async #send(
    request: QueuedRequest | undefined,
    page: PageRequest,
    retries: number,
    alone: boolean,
  ): Promise<Fetched | Visit> {
    const atFront = this.queue.join(request);
    this.share.wake(this);
    const refusal = await atFront;
    if (refusal) return refusal;

    // A redirect of robots.txt may lead to another site, which must not get this one's headers.
    const site = page.read === 'robots' ? this.services.siteFor(targetOf(page.url).origin) : this.site;
    const profile = page.withoutCookies ? { ...site.profile, useCookies: false } : site.profile;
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
    if ('status' in result && waitMs > settings.max.wait) return this.#failForLongWait(result, waitMs);
    const cause = 'cause' in result ? result.cause : undefined;
    const tries = retries + ('resent' in result ? 1 : 0);
    if (cause === 'unsent') return this.#send(request, page, tries, alone);
    const mayRepeat = page.method === 'GET';
    if (request) this.#watchForOutage(page, result);
    if (cause === 'crash' && mayRepeat && !alone) return this.share.isolate(this.#send(request, page, retries, true));
    this.#longWaits = 0;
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
    if (good !== undefined) this.#probe(good, status).catch(this.services.fail);
  }

  async #probe(url: string, lastStatus: number | null): Promise<void> {
    const outcome = await this.#send(
      undefined,
      { url, method: 'GET', read: 'none' },
      this.site.settings.retries,
      false,
    );
    if ('response' in outcome && !isWorthRetrying(outcome.response)) {
      this.#outage.noteGood(url);
      if (lastStatus !== 429) this.#pace.forgetRefusals(this.site);
    } else if (this.#outage.confirm(performance.now())) this.#givenUp ??= { result: OUTAGE };
    this.share.wake(this);
  }

  #finished(result: SpiderResult, startedAt: number, retry: boolean, pauseMs: number): void {
    if (--this.#dispatched < this.spiders) {
      this.spiders--;
      this.share.release();
    }
    let answer: Answer | undefined;
    if ('cause' in result && result.cause === 'unsent') this.#pace.cancelled();
    else {
      const { status, latencyMs } = 'status' in result ? result : { status: null, latencyMs: result.timeMs };
      answer = { status, startedAt, latencyMs, retry };
      this.#pace.finished(answer, performance.now(), pauseMs);
    }
    if (this.#dispatched === 0) this.#held?.onQuiet();
    const wasCancelling = this.#isCancelling;
    this.#isCancelling = this.#dispatched > this.spiders && this.#pace.requestsAhead(1) === 0;
    if (this.#isCancelling && !wasCancelling) this.services.spiders.cancel(this.key);
    this.services.sharedPace?.finished(this, pauseMs, answer);
    this.share.wake(this);
  }

  #failure(cause: Cause, reason: Reason, { timeMs }: SpiderResult, status: number | null = null): Visit {
    const result = { ...unanswered(cause === 'private' ? 'FETCH_FORBIDDEN' : 'FETCH_ERROR', cause, reason), status };
    return { result, timeMs: Math.round(timeMs), decisions: this.robots.decisions(this.site) };
  }

  /** For a response whose Retry-After is beyond `site.wait.max`. */
  #failForLongWait(response: SpiderResponse, waitMs: number): Visit {
    const { baseSite, listed, settings } = this.site;
    const reason = because('longWait', this.key, settings.max.wait);
    const asked = because('retryAfter', response.status, Math.round(waitMs / 1000), reason);
    if (++this.#longWaits < MOST_LONG_WAITS) return this.#failure('wait', asked, response, response.status);
    if (baseSite && !listed) throw new Error(`${wordsOf(asked)}. Run the same command after that time to carry on.`);
    this.#givenUp = { result: unanswered('FETCH_ERROR', 'wait', reason) };
    return this.#failure('wait', reason, response, response.status);
  }
}
