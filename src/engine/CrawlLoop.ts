import type { SpiderEvent } from '../api/events.js';
import type { Site } from '../config/sites/Sites.js';
import { firstOf } from '../model/firstOf.js';
import type { QueuedRequest } from '../model/QueuedRequest.js';
import type { CrawlState } from '../model/rows.js';
import { isDrained } from '../model/runState.js';
import type { Visit } from '../model/Visit.js';
import { releaseLinks } from '../model/Visit.js';
import type { ExtraPool, Load } from '../spiders/sites/Load.js';
import { Scheduler } from '../spiders/sites/Scheduler.js';
import type { PaceShare } from '../spiders/sites/SitePaces.js';
import type { Inlink } from '../store/frontier/LinkFollower.js';
import { outageOnResume } from './baseUrl.js';
import { CommitQueue } from './CommitQueue.js';
import type { Ending } from './Ending.js';
import { CommitAnnouncer } from './events/CommitAnnouncer.js';
import { feedStartingPoints } from './feedStartingPoints.js';
import { Pipeline, type Pools } from './Pipeline.js';
import type { SpiderContext } from './SpiderContext.js';

/** Keeps requests flowing through the pipeline, no faster than its slowest stage, until none waits in the store. */
export class CrawlLoop {
  readonly #scheduler: Scheduler;
  readonly #announcer: CommitAnnouncer;
  readonly pipeline: Pipeline;
  readonly #commits: CommitQueue;
  readonly #pace: PaceShare | undefined;
  /** How many requests have no visit yet. */
  #open = 0;
  #feeding: Promise<void> | undefined;

  constructor(
    private readonly context: SpiderContext,
    private readonly ending: Ending,
    private readonly pools: Pools,
  ) {
    const { settings, store, coordinator, dispatcher, crawl, commons } = context;
    this.#pace = commons?.paces.join((site) => scheduler.wake(scheduler.sessionOf(site)));
    const scheduler: Scheduler = new Scheduler(settings.spiders.count, {
      spiders: pools.spiders,
      cookies: store.cookies,
      sharedPace: coordinator.sharedPace ?? this.#pace,
      robotsFiles: commons?.robotsFiles,
      siteFor: this.#siteFor,
      announce: (event): void => this.#onRobotsEvent(event),
      fail: ending.fail,
      isCongested: (): boolean => this.#isCongested,
      holdsQueues: (): boolean => this.pipeline.parts.some((part) => part.isCongested?.()),
      onDispatch: (site): void => coordinator.onDispatch?.(site),
    });
    const onRoom = (): void => scheduler.wake();
    this.#scheduler = scheduler;

    this.#announcer = new CommitAnnouncer(dispatcher, crawl);
    this.pipeline = new Pipeline(context, pools, scheduler, this.#announcer);
    this.#commits = new CommitQueue((batch) => this.pipeline.commit(batch).then(this.#endIfDone, ending.fail), onRoom);
    void pools.spiders.failure.then(ending.fail);
    pools.thinkers.follow({ isUrgent: (): boolean => this.#waiting < scheduler.size, onRoom });
  }

  get extraPool(): ExtraPool | undefined {
    return firstOf(this.pipeline.parts, ({ pool }) => pool);
  }

  get load(): Load {
    const { spiders, thinkers } = this.pools;
    const { size, busy } = this.#scheduler;
    return {
      spiders: { size, busy, blocked: this.#waiting > 0 },
      thinkers: { size: thinkers.size, busy: thinkers.busy, blocked: thinkers.waiting > 0 },
      extraPool: this.extraPool?.load(),
      queued: this.#waiting,
      site: this.#scheduler.busiest?.load,
      unread: thinkers.waiting,
      commitsBehind: this.#commits.congested,
      requests: spiders.requests,
      bytes: spiders.bytes,
      times: spiders.times,
    };
  }

  async start(seeds: [url: string, inlink: Inlink][]): Promise<void> {
    const { store, coordinator, run, starts, fingerprints } = this.context;
    const scheduler = this.#scheduler;
    await this.#announcer.tell(await store.write('begin', [seeds, fingerprints], this.#announcer.interest()));
    // A process that joins others would ask again while they still sit out the site's wait.
    if (run.mode === 'resume' && !coordinator.sharedPace) await store.write('retryTransientFailures', []);
    // A link to a starting point must not get there first. Where no link is followed, the crawl need not wait.
    if (!starts.areAll) await feedStartingPoints(this.context, this.ending, this.#announcer);
    await coordinator.start({
      add: (requests): void => this.#add(requests),
      drop: (site, requests): void => {
        this.#open -= this.pipeline.visitor.drop(site, requests);
      },
      waiting: (site): number => (site === undefined ? this.#waiting : scheduler.waitingOn(site)),
      sessionOf: (site) => scheduler.sessionOf(site),
      wake: (site): void => scheduler.wake(scheduler.sessionOf(site)),
      siteFor: this.#siteFor,
      spareSpiders: (): number => (this.#isCongested ? 0 : scheduler.size - scheduler.busy),
      catchUp: (): Promise<CrawlState> =>
        store.catchUp().then(() => {
          this.#endIfDone();
          return store.state;
        }),
      fail: this.ending.fail,
    });
    this.#endIfDone();
    // A run that is resumed with an empty queue may still send requests for its end-of-run checks.
    if (this.ending.outcome === undefined || this.ending.outcome === 'completed') scheduler.start();
    this.#feeding = feedStartingPoints(this.context, this.ending, this.#announcer, ({ queued }) => {
      coordinator.committed(queued, []);
      this.#endIfDone();
    }).catch(this.ending.fail);
  }

  /** Commits what has been read. What is still under way stays in the store's queue. */
  async stop(): Promise<void> {
    // After a complete crawl, the end-of-run checks may still send requests.
    if (this.ending.outcome !== 'completed') this.close();

    await this.#commits.close();
    await this.#feeding;
  }

  /** Makes no further request. */
  close(): void {
    this.#scheduler.stop();
    this.#pace?.close();
    void this.pools.spiders.close();
    for (const part of this.pipeline.parts) void part.close?.();
  }

  readonly #siteFor = (key: string): Site => this.context.sites.get(key, this.context.store.state.base);

  get #waiting(): number {
    return Math.max(0, this.pipeline.visitor.atSites - this.#scheduler.busy);
  }

  get #isCongested(): boolean {
    return this.pools.thinkers.congested || this.#commits.congested || this.context.sink?.congested === true;
  }

  #add(requests: QueuedRequest[]): void {
    this.#open += requests.length;
    for (const request of requests)
      this.pipeline.visitor.visit(request).then((visit) => this.#finished(request, visit), this.ending.fail);
  }

  #finished(request: QueuedRequest, visit: Visit): void {
    const { coordinator, errors } = this.context;
    const scheduler = this.#scheduler;
    this.#open--;
    if (this.ending.outcome === 'failed' || coordinator.trusts?.(request, visit) === false) {
      releaseLinks(visit.parseResult);
      return;
    }
    // Without a copy of the page there is nowhere to store the plugin's error.
    if (visit.parseResult?.pluginError && !visit.copy) errors.add(`${request.url}: ${visit.parseResult.pluginError}`);
    const runsDry = scheduler.waitingOn(request.site) < this.#siteFor(request.site).settings.spiders;
    this.#commits.add({ request, visit }, runsDry && scheduler.busy < scheduler.size);
    if (this.#open === 0) this.#commits.hurry();
    // The sink may have room again.
    scheduler.wake();
  }

  readonly #endIfDone = (): void => {
    const { state } = this.context.store;
    if (isDrained(state)) this.ending.end('completed');
    // Another process has reached the time limit.
    else if (state.phase === 'paused') this.ending.end('limited');
  };

  #onRobotsEvent(event: SpiderEvent): void {
    void this.context.dispatcher.announce(event);
    const outage = outageOnResume(event, this.context);
    if (outage) this.ending.fail(outage);
  }
}
