import { type SiteServices, SiteSession, type SpiderShare } from './SiteSession.js';

export interface SchedulerHost extends SiteServices {
  /** Whether a later stage, such as the thinkers or the commits, is full. */
  isCongested(): boolean;
  /** Called after a dispatch, which may have shortened the site's queue. */
  onDispatch(site: string): void;
}

/** A site that waits for its next links still counts in the even share for this long. */
const IDLE_MS = 1000;
/** A site that comes back after so many others have finished may be asked for its robots.txt again. */
const MOST_RESTING = 1000;

/** Shares the pool's spiders among the sites, round robin. */
export class Scheduler implements SpiderShare {
  busy = 0;
  /** The site with the most requests, as far as the dispatches have seen. */
  busiest: SiteSession | undefined;
  /** A session lives while it has work, rests, or is in anyone's hands, so a site never has two. */
  readonly #sessions = new Map<string, WeakRef<SiteSession>>();
  readonly #collected = new FinalizationRegistry<string>(
    (site) => this.#sessions.get(site)?.deref() ?? this.#sessions.delete(site),
  );
  /** The sessions that last ran out of work, the earliest first. */
  readonly #resting = new Set<SiteSession>();

  /** The sessions that may have a request to start, the longest waiting first. */
  readonly #ready = new Set<SiteSession>();
  /** The sessions that were woken since the last dispatch. */
  #woken = new Set<SiteSession>();
  /** The sessions that share the pool, with when each last had work, the earliest first. */
  readonly #sharing = new Map<SiteSession, number>();
  #isolating = 0;
  #state: 'idle' | 'scheduled' | 'stopped' = 'stopped';

  constructor(
    readonly size: number,
    private readonly host: SchedulerHost,
  ) {}

  sessionOf(site: string): SiteSession {
    let session = this.#sessions.get(site)?.deref();
    if (!session) {
      session = new SiteSession(site, this.host, this);
      this.#sessions.set(site, new WeakRef(session));
      this.#collected.register(session, site);
    }
    return session;
  }

  /** A scheduler for requests after the crawl, when a node of a cluster has no share in any site. */
  forPriorityRequests(): Scheduler {
    if (!this.host.sharedPace) return this;
    const scheduler = new Scheduler(this.size, {
      ...this.host,
      sharedPace: undefined,
      onDispatch: (): void => undefined,
    });
    scheduler.start();
    return scheduler;
  }

  waitingOn(site: string): number {
    return this.#sessions.get(site)?.deref()?.waiting ?? 0;
  }

  start(): void {
    this.#state = 'idle';
    this.wake();
  }

  stop(): void {
    this.#state = 'stopped';
  }

  wake(session?: SiteSession): void {
    if (session) {
      this.#ready.add(session);
      this.#woken.add(session);
    }
    if (this.#state !== 'idle' || this.#ready.size === 0) return;
    this.#state = 'scheduled';
    // Deferred, so that each site's pace has seen all the responses that came in together.
    setImmediate(() => {
      try {
        if (this.#state !== 'stopped') this.#dispatch();
      } catch (error) {
        // A user's throttle may throw.
        this.host.fail(error);
      }
    });
  }

  /** For when all queues may go on again. */
  wakeAll(): void {
    for (const session of this.#sharing.keys()) this.wake(session);
  }

  release(): void {
    this.busy--;
  }

  isolate<T>(work: Promise<T>): Promise<T> {
    this.#isolating++;
    return work.finally(() => this.#isolating--);
  }

  #dispatch(): void {
    this.#state = 'idle';
    if (this.host.isCongested()) return;
    const size = this.#isolating > 0 ? 1 : this.size;
    const asked = this.#woken;
    this.#woken = new Set();
    this.#updateSharing(asked);
    for (const session of this.#ready) {
      if (this.busy >= size) break;
      this.#ready.delete(session);
      asked.add(session);
      // So that slow sites cannot hold all spiders, the last quarter goes only to sites that lack their even share.
      const isScarce = size - this.busy <= Math.ceil(size / 4);
      if ((isScarce && session.spiders >= size / this.#sharing.size) || !session.start()) continue;
      this.busy++;
      this.#ready.add(session);
    }
    const othersWait = this.#keepsSiteWaiting();
    for (const session of asked) {
      if (this.#isolating === 0) session.startAhead(othersWait);
      if (session.requests > (this.busiest?.requests ?? 0)) this.busiest = session;
      this.host.onDispatch(session.key);
    }
  }

  #updateSharing(woken: Set<SiteSession>): void {
    const now = performance.now();
    const renew = (session: SiteSession): void => {
      this.#sharing.delete(session);
      this.#sharing.set(session, now);
    };
    woken.forEach(renew);
    for (const [session, at] of this.#sharing) {
      if (now - at < IDLE_MS) break;
      if (session.requests > 0 || session.queue.hasPriorityRequest) renew(session);
      else this.#rest(session);
    }
  }

  #rest(session: SiteSession): void {
    this.#sharing.delete(session);
    this.#resting.delete(session);
    this.#resting.add(session);
    // Two for each one that comes, since some have to stay.
    for (let count = 0; count < 2 && this.#resting.size > MOST_RESTING; count++) {
      const [earliest] = this.#resting;
      this.#resting.delete(earliest);
      if (earliest.isToldToWait) this.#resting.add(earliest);
    }
  }

  #keepsSiteWaiting(): boolean {
    for (const session of this.#ready) if (session.wantsSpider) return true;
    return false;
  }
}
