import type { Counts, SpiderEvent } from '../../api/events.js';
import type { Monitoring, Settings } from '../../config/settings.js';
import type { ExtraPool, Load } from '../../spiders/sites/Load.js';
import type { EventDispatcher } from '../events/EventDispatcher.js';
import { BottleneckMonitor } from './BottleneckMonitor.js';
import { SchedulerMonitor } from './SchedulerMonitor.js';
import { ThreadPoolMonitor } from './ThreadPoolMonitor.js';
import { Timeline } from './timeline.js';

const SAMPLE_MS = 25;

interface ScheduledMonitor {
  monitor: { report(): SpiderEvent };
  monitoring: Monitoring;
  /** Infinite while the listeners still have the last report, so that reports never pile up. */
  dueAt: number;
}

/** Samples the engine's load for all monitors, and sends each one's report at its own interval. */
export class Monitors {
  readonly bottleneck: BottleneckMonitor;
  readonly timeline = new Timeline();
  readonly #spiders = new ThreadPoolMonitor('spiders');
  readonly #thinkers = new ThreadPoolMonitor('thinkers');
  readonly #extra: ThreadPoolMonitor | undefined;
  readonly #scheduler: SchedulerMonitor;
  readonly #reporters: ScheduledMonitor[];
  #timer: NodeJS.Timeout | undefined;
  #startedAt = 0;
  #last = { atMs: 0, requests: 0, bytes: 0, loop: performance.eventLoopUtilization() };

  constructor(
    settings: Settings,
    private readonly dispatcher: EventDispatcher,
    private readonly load: () => Load,
    counts: () => Counts,
    extraPool: ExtraPool | undefined,
  ) {
    this.bottleneck = new BottleneckMonitor(extraPool);
    this.#extra = extraPool && new ThreadPoolMonitor(extraPool.name);
    this.#scheduler = new SchedulerMonitor(counts);
    this.#reporters = [
      { monitor: this.#spiders, monitoring: settings.spiders.monitoring },
      { monitor: this.#thinkers, monitoring: settings.thinkers.monitoring },
      ...(extraPool ? [{ monitor: this.#extra as ThreadPoolMonitor, monitoring: extraPool.monitoring }] : []),
      { monitor: this.#scheduler, monitoring: settings.schedulerMonitoring },
    ]
      .filter(({ monitoring }) => monitoring.enabled)
      .map((reporter) => ({ ...reporter, dueAt: reporter.monitoring.interval }));
  }

  start(): void {
    this.#startedAt = performance.now();
    this.#last.loop = performance.eventLoopUtilization();
    const intervals = this.#reporters.map(({ monitoring }) => monitoring.interval);
    this.#timer = setInterval(() => this.#tick(false), Math.min(SAMPLE_MS, ...intervals));
  }

  /** Each monitor reports once more, so that even the shortest crawl has a report. */
  stop(): void {
    if (!this.#timer) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.#tick(true);
  }

  #tick(last: boolean): void {
    const atMs = this.#sample();
    for (const reporter of this.#reporters) {
      if (!last && atMs < reporter.dueAt) continue;
      reporter.dueAt = Number.POSITIVE_INFINITY;
      void this.dispatcher.announce(reporter.monitor.report()).then(() => {
        reporter.dueAt = atMs + reporter.monitoring.interval - SAMPLE_MS / 2;
      });
    }
  }

  #sample(): number {
    const load = this.load();
    const { spiders, thinkers, requests, bytes } = load;
    const before = this.#last;
    const atMs = Math.round(performance.now() - this.#startedAt);
    const loop = performance.eventLoopUtilization();
    const ms = atMs - before.atMs;
    this.#last = { atMs, requests, bytes, loop };
    this.#spiders.sample(spiders, ms);
    this.#thinkers.sample(thinkers, ms);
    if (load.extraPool) this.#extra?.sample(load.extraPool, ms);
    this.#scheduler.sample(load);
    this.bottleneck.sample(load, performance.eventLoopUtilization(loop, before.loop).utilization, ms);
    this.timeline.add({
      atMs,
      requests: requests - before.requests,
      bytes: bytes - before.bytes,
      spiders: spiders.busy / spiders.size,
      thinkers: thinkers.busy / thinkers.size,
    });
    return atMs;
  }
}
