import { baseFor } from '../config/sites/Sites.js';
import type { Login } from '../features/login/Login.js';
import { Logins } from '../features/login/Logins.js';
import { LOGINS } from '../features/login/settings.js';
import { REFRESH } from '../features/refresh/settings.js';
import type { Renderer } from '../features/render/Renderer.js';
import { BLOCKS } from '../html/signature/blocks.js';
import { discardPayload } from '../model/body/payload.js';
import { BRINGS_SITEMAPS, IS_BASE } from '../model/flags.js';
import { guardsRefresh } from '../model/gaps.js';
import { type Job, withoutValidators } from '../model/Job.js';
import { because } from '../model/reasons.js';
import type { Base } from '../model/rows.js';
import { originOf } from '../model/url/target.js';
import { buffersOf, type Thought, type Visit } from '../model/Visit.js';
import type { SpiderPool } from '../spiders/SpiderPool.js';
import { confirms } from '../spiders/sites/answers.js';
import type { Scheduler } from '../spiders/sites/Scheduler.js';
import type { Fetched, SiteSession } from '../spiders/sites/SiteSession.js';
import type { WallPolicy } from '../store/frontier/CrawlWriter.js';
import type { DoubtAnswer } from '../store/frontier/sweep.js';
import type { ThinkerPool } from '../thinkers/ThinkerPool.js';
import { announceMove } from './baseUrl.js';
import type { Finished } from './CommitQueue.js';
import type { CommitAnnouncer } from './events/CommitAnnouncer.js';
import { Orders, type PlacedJob } from './Orders.js';
import { asAttempt, type Outcome } from './Outcome.js';
import type { SpiderContext } from './SpiderContext.js';
import { type Answered, afterParserRules, afterThought, partlyRead, unreadable, visitOf } from './visits.js';

export interface Pools {
  spiders: SpiderPool;
  thinkers: ThinkerPool;
  /** Only in a crawl that may render. */
  renderer?: Renderer;
}

interface Manner {
  /** It goes before the site's jobs, also while a login holds them. */
  asErrand?: boolean;
  /** A thinker has died over it, so it gets one to itself. */
  alone?: boolean;
  /** How often its body has been lost with a spider. */
  losses?: number;
}

const MOST_LOSSES = 2;

/** A URL's whole way: login, site, spider, parser rules, renderer, thinker, the library's caller, commit, listeners. */
export class Pipeline {
  #atSites = 0;
  readonly #orders: Orders;
  readonly #logins: Logins;

  constructor(
    private readonly context: SpiderContext,
    private readonly pools: Pools,
    private readonly scheduler: Scheduler,
    private readonly announcer: CommitAnnouncer,
  ) {
    this.#orders = new Orders(context);
    const { store, log } = context;
    const base = (): Base => store.state.base;
    this.#logins = new Logins({ scheduler, thinkers: pools.thinkers, cookies: store.cookies, log, base });
  }

  /** Jobs that are with their site: in its queue, in a backoff, or at a spider. */
  get atSites(): number {
    return this.#atSites;
  }

  /** Takes back those of the jobs that still wait, and answers how many. Their visits never settle. */
  drop(site: string, jobs: Set<Job>): number {
    const dropped = this.scheduler.sessionOf(site).drop(jobs);
    this.#atSites -= dropped;
    return dropped;
  }

  async visit(job: Job): Promise<Visit> {
    const session = this.scheduler.sessionOf(job.site);
    const login = this.#logins.of(session);
    if (job.isLastTry) await session.prepareLastTry();
    // The base URL is read together with the sitemaps that robots.txt names.
    if (job.flags & BRINGS_SITEMAPS && !this.#orders.isRecent(this.#place(job, session))) {
      this.#atSites++;
      await session.readRobots();
      this.#atSites--;
    }
    if (this.#orders.isRecent(this.#place(job, session))) return { result: 'recent' };
    const { visit, page } = await (login ? this.#fetchLoggedIn(job, session, login) : this.#fetchAndRead(job, session));
    if (page) await this.context.sink?.take(...page);
    return visit;
  }

  /** Why a credential has not logged in, once all pages are stored. */
  async loginFailure(): Promise<string | undefined> {
    const { settings, start, list } = this.context;
    const isConfigured = settings.hasCredentials || settings.valuesOf(LOGINS).size > 0;
    if (!isConfigured && !start.auth && !list?.sites.hasLogins) return undefined;
    return (await import('../features/login/judgeLogins.js')).loginFailure(this.context, this.#logins);
  }

  /** Stores the visits with their links and records, hands out what they have found, and tells the listeners. */
  async commit(finished: Finished[]): Promise<void> {
    const { store, coordinator, log } = this.context;
    const { base } = store.state;
    const entries = finished.map(({ job: { id, position }, visit }) => ({ id, position, visit }));
    const buffers = finished.flatMap(({ visit }) => buffersOf(visit.thought));
    const committed = await store.write('record', [entries, this.#wallPolicy], this.announcer.interest(), buffers);
    announceMove(base, store.state.base, log);
    const jobs = finished.map(({ job }) => job);
    coordinator.committed(committed.queued, jobs);
    await this.announcer.tell(committed, new Map(entries.map(({ id, visit }) => [id, visit.thought?.records])));
  }

  /** Takes back the walls among the run's answers, and tells the listeners of them. */
  async findWalls(): Promise<void> {
    if (this.#wallPolicy.judges)
      await this.announcer.tell(await this.context.store.write('findWalls', [], this.announcer.interest()));
  }

  /** Asks for a URL outside the crawl. Undefined if no answer comes. */
  async statusOf(url: string): Promise<number | undefined> {
    const fetched = await this.scheduler.sessionOf(originOf(url)).errand({ url, method: 'GET', read: 'none' });
    return 'answer' in fetched ? fetched.answer.status : undefined;
  }

  /** Asks for a page that this run has not reached, and stores nothing of it. */
  async askInDoubt(job: Job): Promise<DoubtAnswer> {
    const session = this.scheduler.sessionOf(job.site);
    await session.readRobots();
    // With another login or another release, the link to it might no longer be followed.
    const isAllowed =
      !session.robots.refusal(session.site, job.url) && this.#orders.isReadAlike(this.#place(job, session));
    if (!isAllowed) return { id: job.id, isGone: false };
    const outcome = await this.#fetchAndRead(withoutValidators(job), session, { asErrand: true });
    asAttempt(outcome, job, this.context.output.bodiesDir).discard();
    const isGone = [301, 308, 404, 410].includes(outcome.fetched?.answer.status ?? 0);
    return { id: job.id, isGone, blocks: outcome.visit.thought?.records.find(([name]) => name === BLOCKS)?.[1] };
  }

  get #wallPolicy(): WallPolicy {
    // The library's caller would get such a page twice.
    return { judges: guardsRefresh(this.context.settings.valuesOf(REFRESH).lossMax), retries: !this.context.sink };
  }

  async #fetchLoggedIn(job: Job, session: SiteSession, login: Login): Promise<Outcome> {
    // Asked for later, robots.txt could lead to the login page, and so to a new session.
    await session.readRobots();
    return login.attend({
      url: job.url,
      isGet: job.method === 'GET',
      isBase: (job.flags & IS_BASE) !== 0,
      fetch: async (asErrand) =>
        asAttempt(await this.#fetchAndRead(job, session, { asErrand }), job, this.context.output.bodiesDir),
    });
  }

  async #fetchAndRead(job: Job, session: SiteSession, manner: Manner = {}): Promise<Outcome> {
    const request = this.#orders.forSpider(this.#place(job, session));
    this.#atSites++;
    const fetched =
      this.pools.renderer?.answerFor(request) ??
      (await (manner.asErrand ? session.errand(request) : session.fetch(job, request)));
    this.#atSites--;
    if (!('answer' in fetched)) return { visit: fetched };
    const { status, headers, timeMs } = fetched.answer;
    if (status !== 304 || (request.etag ?? request.lastModified) === undefined) {
      return this.#read(job, session, fetched, manner);
    }
    if (!confirms(headers, request)) return this.#fetchAndRead(withoutValidators(job), session, manner);
    return { visit: { result: 'unchanged', timeMs: Math.round(timeMs), decisions: fetched.decisions } };
  }

  async #read(job: Job, session: SiteSession, fetched: Fetched, manner: Manner): Promise<Outcome> {
    const { renderer, thinkers, spiders } = this.pools;
    const { answer } = fetched;
    const { alone = false, losses = 0 } = manner;
    const placed = this.#place(job, session);
    const [visit, isToBeRead] = this.#screen(placed, fetched);
    if (!isToBeRead) {
      if (answer.held) spiders.drop(answer.held);
      discardPayload(answer.payload);
      return { visit, fetched };
    }

    const task = this.#orders.forThinker(placed, answer, alone);
    if (answer.mime === 'text/css') task.job.referrerEncoding = await this.context.crawl.encodingOf(job.referrer);
    const read = await session.whileUnread(renderer?.think(task, session) ?? thinkers.think<Thought>(task));
    if ('failed' in read) return { visit: { ...visit, result: read.failed, copy: undefined } };
    if ('value' in read) {
      const { body, signs } = read.value;
      const done = afterThought(visit, body ? { ...read.value, body: undefined } : read.value);
      return { visit: done, fetched, signs, page: body && done.result.cause !== 'wall' ? [task.job, body] : undefined };
    }
    if ('error' in read)
      return { visit: unreadable(visit, read.pastLimit ? 'size' : 'parse', because('text', read.error)) };

    // The body went with a thread that died.
    discardPayload(answer.payload);
    const mayAskAgain = job.method === 'GET';
    if ('crash' in read) {
      if (mayAskAgain && !alone) return this.#fetchAndRead(job, session, { ...manner, alone: true });
      return { visit: unreadable(visit, 'crash', because('thinkerCrash', read.crash)) };
    }
    if (mayAskAgain && losses < MOST_LOSSES) return this.#fetchAndRead(job, session, { ...manner, losses: losses + 1 });
    return { visit: unreadable(visit, 'crash', because('bodyLost')) };
  }

  #screen(placed: PlacedJob, fetched: Fetched): [visit: Answered, isToBeRead: boolean] {
    const { job, site } = placed;
    const { status, tooLargeToParse, held, payload, headers } = fetched.answer;
    const answered = visitOf(job.url, fetched, this.#orders.readingOf(placed));
    if (answered.result.cause === 'wall') return [answered, false];
    if (status >= 300) return [answered, status >= 400 && this.#orders.readsErrors && job.grant === 'full'];
    const visit = afterParserRules(answered, placed, this.context.errors.add);
    if (visit.result.state === 'PARSE_IGNORED') return [visit, false];
    if (tooLargeToParse && job.grant === 'full') {
      return [partlyRead(visit, 'size', because('parseLimit', site.settings.max.parseBytes)), false];
    }
    return [visit, (held ?? payload ?? headers.refresh) !== undefined];
  }

  #place(job: Job, { site, robots }: SiteSession): PlacedJob {
    const sitemaps = job.flags & BRINGS_SITEMAPS && site.settings.useSitemaps ? robots.sitemaps : undefined;
    return { job, site, base: baseFor(job, site, this.context.store.state.base), sitemaps };
  }
}
