import { baseFor } from '../config/sites/Sites.js';
import { discardPayload } from '../model/body/payload.js';
import { firstOf } from '../model/firstOf.js';
import { BRINGS_SITEMAPS } from '../model/flags.js';
import { type Job, withoutValidators } from '../model/Job.js';
import { because } from '../model/reasons.js';
import { originOf } from '../model/url/target.js';
import { buffersOf, type Thought, type Visit } from '../model/Visit.js';
import type { SpiderPool } from '../spiders/SpiderPool.js';
import { confirms } from '../spiders/sites/answers.js';
import type { Scheduler } from '../spiders/sites/Scheduler.js';
import type { Fetched, SiteSession } from '../spiders/sites/SiteSession.js';
import type { ThinkerPool } from '../thinkers/ThinkerPool.js';
import { announceMove } from './baseUrl.js';
import type { Finished } from './CommitQueue.js';
import type { CommitAnnouncer } from './events/CommitAnnouncer.js';
import type { CrawlPart, FeatureHost } from './Feature.js';
import { Orders, type PlacedJob } from './Orders.js';
import { discard, type Outcome } from './Outcome.js';
import type { SpiderContext } from './SpiderContext.js';
import { type Answered, afterParserRules, afterThought, partlyRead, refused, unreadable, visitOf } from './visits.js';

export interface Pools {
  spiders: SpiderPool;
  thinkers: ThinkerPool;
}

interface Manner {
  /** It goes before the site's jobs, also while they are held back. */
  asErrand?: boolean;
  /** A thinker has died over it, so it gets one to itself. */
  alone?: boolean;
  /** How often its body has been lost with a spider. */
  losses?: number;
}

const MOST_LOSSES = 2;

/** A URL's whole way: site, spider, parser rules, thinker, the library's caller, commit, listeners. */
export class Pipeline {
  #atSites = 0;
  readonly #orders: Orders;
  /** Those of the features that are on. */
  readonly parts: CrawlPart[];

  constructor(
    private readonly context: SpiderContext,
    private readonly pools: Pools,
    private readonly scheduler: Scheduler,
    private readonly announcer: CommitAnnouncer,
  ) {
    this.parts = context.features.flatMap(({ feature, plan }) => plan.attach?.(this.#hostFor(feature.name)) ?? []);
    this.#orders = new Orders(context, this.parts);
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

    if (job.isLastTry) await session.prepareLastTry();
    // The base URL is read together with the sitemaps that robots.txt names.
    if (job.flags & BRINGS_SITEMAPS && !this.#orders.isRecent(this.#place(job, session))) {
      this.#atSites++;
      await session.readRobots();
      this.#atSites--;
    }
    if (this.#orders.isRecent(this.#place(job, session))) return { result: 'recent' };
    const next = (asErrand: boolean): Promise<Outcome> => this.#fetchAndRead(job, session, { asErrand });
    const { visit, page } = await (firstOf(this.parts, (part) => part.visit?.(job, session, next)) ?? next(false));
    if (page) await this.context.sink?.take(...page);
    return visit;
  }

  /** Stores the visits with their links and records, hands out what they have found, and tells the listeners. */
  async commit(finished: Finished[]): Promise<void> {
    const { store, coordinator, log } = this.context;
    const { base } = store.state;
    const entries = finished.map(({ job: { id, position }, visit }) => ({ id, position, visit }));
    const buffers = finished.flatMap(({ visit }) => buffersOf(visit.thought));
    const committed = await store.write('record', [entries], this.announcer.interest(), buffers);
    announceMove(base, store.state.base, log);
    const jobs = finished.map(({ job }) => job);
    coordinator.committed(committed.queued, jobs);
    await this.announcer.tell(committed, new Map(entries.map(({ id, visit }) => [id, visit.thought?.records])));
  }

  /** Asks for a URL outside the crawl. Undefined if no answer comes. */
  readonly statusOf = async (url: string): Promise<number | undefined> => {
    const fetched = await this.scheduler.sessionOf(originOf(url)).errand({ url, method: 'GET', read: 'none' });
    return 'answer' in fetched ? fetched.answer.status : undefined;
  };

  #hostFor(feature: string): FeatureHost {
    const { context, scheduler, announcer } = this;
    const { store, crawl, output, run, acceptsAnyChange } = context;
    return {
      ...{ store, crawl, output, run, acceptsAnyChange, scheduler, thinkers: this.pools.thinkers },
      async command<Answer>(name: string, ...args: unknown[]): Promise<Answer> {
        const committed = await store.write('command', [feature, name, args], announcer.interest());
        await announcer.tell(committed);
        return committed.answer as Answer;
      },
      readAside: (job) => this.#readAside(job),
      parts: () => this.parts,
    };
  }

  async #readAside(job: Job): Promise<Outcome | undefined> {
    const session = this.scheduler.sessionOf(job.site);
    await session.readRobots();
    // With other settings or another release, the link to the page might no longer be followed.
    if (session.robots.refusal(session.site, job.url) || !this.#orders.isReadAlike(this.#place(job, session)))
      return undefined;
    const outcome = await this.#fetchAndRead(withoutValidators(job), session, { asErrand: true });
    discard(outcome, job, this.context.output.bodiesDir);
    return outcome;
  }

  async #fetchAndRead(job: Job, session: SiteSession, manner: Manner = {}): Promise<Outcome> {
    const request = this.#orders.forSpider(this.#place(job, session));
    this.#atSites++;
    const fetched =
      firstOf(this.parts, (part) => part.responseTo?.(request)) ??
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
    const { thinkers, spiders } = this.pools;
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
    const read = await session.whileUnread(
      firstOf(this.parts, (part) => part.think?.(task, session)) ?? thinkers.think<Thought>(task),
    );
    if ('failed' in read) return { visit: { ...visit, result: read.failed, copy: undefined } };
    if ('value' in read) {
      const { body, features } = read.value;
      const done = afterThought(visit, body ? { ...read.value, body: undefined } : read.value);
      return { visit: done, fetched, features, page: body && !read.value.refusal ? [task.job, body] : undefined };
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
    const refusal = firstOf(this.parts, (part) => part.screen?.(fetched.answer));
    if (refusal) return [refused(answered, refusal), false];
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
