import type { Site } from '../../config/sites/Sites.js';
import { LONGEST_TIMER_MS } from '../../model/timers.js';
import type { PacedSite, SharedPace } from './Coordinator.js';
import { Pace } from './Pace.js';

/** Beyond this many sites, those at rest are forgotten. */
const MOST_AT_REST = 1000;

/** One site's limits, and the sessions that wait for them, each of which gets a request in turn. */
class SiteTurns {
  readonly pace: Pace;
  running = 0;
  /** With the function that wakes each. */
  readonly waiting = new Map<PacedSite, () => void>();
  readonly #atOnce: number;
  #isPlanned = false;

  constructor(site: Site) {
    this.pace = new Pace(site);
    this.#atOnce = site.profile.atOnce;
  }

  get isFree(): boolean {
    return this.running < this.#atOnce && this.pace.nextAt() <= performance.now();
  }

  get first(): PacedSite | undefined {
    return this.waiting.keys().next().value;
  }

  get isAtRest(): boolean {
    return this.running === 0 && this.waiting.size === 0 && this.isFree;
  }

  /** Has the first waiting session woken as soon as the site may be asked. */
  plan(): void {
    if (this.#isPlanned || this.waiting.size === 0 || this.running >= this.#atOnce) return;
    this.#isPlanned = true;
    const waitMs = Math.ceil(this.pace.nextAt() - performance.now());
    if (waitMs > 0) setTimeout(this.#offer, Math.min(LONGEST_TIMER_MS, waitMs)).unref();
    else this.#offer();
  }

  readonly #offer = (): void => {
    const offered = this.isFree ? this.first : undefined;
    if (offered) this.waiting.get(offered)?.();
    // Its scheduler has dispatched by then. A session that had no use for its turn asks again when it has.
    setImmediate(() => {
      if (offered && offered === this.first && this.isFree) this.waiting.delete(offered);
      this.#isPlanned = false;
      this.plan();
    });
  };
}

export interface PaceShare extends SharedPace {
  /** Gives back the places of the requests that are still under way. */
  close(): void;
}

/** Holds all crawls of a process together to each site's pace. Each also keeps its own, which may be slower. */
export class SitePaces {
  readonly #sites = new Map<string, SiteTurns>();
  #forgetAt = MOST_AT_REST;

  /** `siteFor` gives the limits that hold for all. */
  constructor(private readonly siteFor: (origin: string) => Site) {}

  /** For one crawl, whose scheduler `wake` reaches. */
  join(wake: (site: string) => void): PaceShare {
    const running = new Map<string, number>();
    const waiting = new Set<PacedSite>();
    const count = (key: string, change: number): void => {
      const left = (running.get(key) ?? 0) + change;
      if (left > 0) running.set(key, left);
      else running.delete(key);
      const turns = this.#turnsAt(key);
      turns.running += change;
      turns.plan();
    };
    return {
      admits: (session): boolean => {
        const { key, local } = session.site;
        if (local) return true;
        const turns = this.#turnsAt(key);
        if (session.crawlDelayMs > 0) turns.pace.crawlDelayMs = session.crawlDelayMs;
        if (turns.isFree && (turns.first ?? session) === session) return true;
        waiting.add(session);
        turns.waiting.set(session, () => wake(key));
        turns.plan();
        return false;
      },
      started: (session): void => {
        if (session.site.local) return;
        const turns = this.#turnsAt(session.site.key);
        waiting.delete(session);
        turns.waiting.delete(session);
        turns.pace.started(performance.now());
        count(session.site.key, 1);
      },
      finished: ({ site: { key } }, pauseMs, answer): void => {
        if (!running.has(key)) return;
        if (answer) this.#turnsAt(key).pace.finished(answer, performance.now(), pauseMs);
        count(key, -1);
      },
      close: (): void => {
        for (const session of waiting) this.#sites.get(session.site.key)?.waiting.delete(session);
        for (const [key, left] of running) count(key, -left);
      },
    };
  }

  #turnsAt(origin: string): SiteTurns {
    let turns = this.#sites.get(origin);
    if (turns) return turns;
    if (this.#sites.size >= this.#forgetAt) {
      for (const [key, { isAtRest }] of this.#sites) if (isAtRest) this.#sites.delete(key);
      this.#forgetAt = this.#sites.size + MOST_AT_REST;
    }
    turns = new SiteTurns(this.siteFor(origin));
    this.#sites.set(origin, turns);
    return turns;
  }
}
