import { simultaneousUsers, thinkTimeMs } from '../../config/builtin/throttles/simultaneousUsers.js';
import type { Site } from '../../config/sites/Sites.js';
import type { PacedSite, SharedPace } from '../../spiders/sites/Coordinator.js';
import type { Leases } from './Leases.js';
import type { SiteGates } from './SiteGates.js';

/** A reservation that finds no free spider within this time is given up, since it holds up the other nodes. */
const UNUSED_MS = 250;
/** Lets the nodes that wait for one gate take turns. */
const JITTER_MS = 3;
const LONGEST_WAIT_MS = 60_000;

interface SitePace {
  /** `open` while the site needs no gap between requests, which then cost no round trip to Redis. */
  gate: 'shut' | 'asking' | 'reserved' | 'open';
  reservedAt: number;
  pausedUntil: number;
  /** How many simulated users are thinking. Each keeps a slot, or every node would bring its own users. */
  resting: number;
  lastPageAt: number;
  timer?: NodeJS.Timeout;
}

export interface PaceHost {
  wake(site: string): void;
  /** A spider, or one of the site's slots, has become free. */
  freed(site: string): void;
  fail(error: unknown): void;
}

function restMs({ throttle }: Site): number | undefined {
  return throttle?.throttle === simultaneousUsers
    ? thinkTimeMs(throttle.config as Parameters<typeof thinkTimeMs>[0])
    : undefined;
}

/** Keeps a site's limits across the cluster: concurrency through the leases, intervals and pauses through the gates. */
export class ClusterPace implements SharedPace {
  readonly #sites = new Map<string, SitePace>();

  constructor(
    private readonly leases: Leases,
    private readonly gates: SiteGates,
    private readonly leaseMs: number,
    private readonly host: PaceHost,
  ) {}

  start(): Promise<void> {
    return this.gates.onPause((site, ms) => {
      const pace = this.#sites.get(site);
      if (pace) pace.pausedUntil = Math.max(pace.pausedUntil, performance.now() + ms);
    });
  }

  /** Makes each site ask Redis again. Needed after a lapsed lease, when a pause may have been missed. */
  askAgain(): void {
    for (const pace of this.#sites.values()) if (pace.gate === 'open') pace.gate = 'shut';
  }

  slotsInUse({ site, spiders }: PacedSite): number {
    return spiders + (this.#sites.get(site.key)?.resting ?? 0);
  }

  lastPageAt(site: string): number {
    return this.#sites.get(site)?.lastPageAt ?? 0;
  }

  admits(session: PacedSite): boolean {
    const { site } = session;
    if (site.local) return true;
    if (this.slotsInUse(session) >= this.leases.slotsOn(site.key)) return false;
    const pace = this.#paceOf(site.key);
    const now = performance.now();
    if (pace.gate === 'asking') return false;
    if (now < pace.pausedUntil) {
      this.#after(pace, pace.pausedUntil - now, () => this.host.wake(site.key));
      if (pace.gate === 'reserved') this.#pass(site.key, pace, 0);
      return false;
    }
    if (pace.gate === 'open' || (pace.gate === 'reserved' && now < pace.reservedAt + this.leaseMs / 4)) return true;
    this.#reserve(site.key, pace).catch(this.host.fail);
    return false;
  }

  started({ site, readingRobots }: PacedSite, ownGapMs: number): void {
    const pace = this.#paceOf(site.key);
    const gapMs = restMs(site) === undefined && Number.isFinite(ownGapMs) ? ownGapMs : 0;
    if (pace.gate === 'reserved' || gapMs > 0) this.#pass(site.key, pace, gapMs);
    // Until robots.txt is read, a Crawl-delay may be unknown.
    if (readingRobots) return;
    if (gapMs === 0) pace.gate = 'open';
    pace.lastPageAt = performance.now();
  }

  finished({ site }: PacedSite, pauseMs: number): void {
    if (pauseMs > 0) this.gates.pause(site.key, pauseMs).catch(this.host.fail);
    const rest = restMs(site);
    if (rest !== undefined) {
      const pace = this.#paceOf(site.key);
      pace.resting++;
      setTimeout(() => {
        pace.resting--;
        this.host.wake(site.key);
        this.host.freed(site.key);
      }, rest).unref();
    }
    this.host.freed(site.key);
  }

  #paceOf(site: string): SitePace {
    let pace = this.#sites.get(site);
    if (!pace) {
      pace = { gate: 'shut', reservedAt: 0, pausedUntil: 0, resting: 0, lastPageAt: 0 };
      this.#sites.set(site, pace);
    }
    return pace;
  }

  async #reserve(site: string, pace: SitePace): Promise<void> {
    pace.gate = 'asking';
    pace.reservedAt = performance.now();
    const waitMs = await this.gates.reserve(site, this.leaseMs / 2);
    if (waitMs > 0) {
      this.#after(pace, waitMs + Math.random() * JITTER_MS, () => {
        pace.gate = 'shut';
        this.host.wake(site);
      });
      return;
    }
    pace.gate = 'reserved';
    this.#after(pace, UNUSED_MS, () => {
      if (pace.gate === 'reserved') this.#pass(site, pace, 0);
    });
    this.host.wake(site);
  }

  #pass(site: string, pace: SitePace, gapMs: number): void {
    pace.gate = 'shut';
    this.gates.pass(site, gapMs).catch(this.host.fail);
  }

  #after(pace: SitePace, ms: number, action: () => void): void {
    clearTimeout(pace.timer);
    pace.timer = setTimeout(action, Math.min(LONGEST_WAIT_MS, Math.ceil(ms))).unref();
  }
}
