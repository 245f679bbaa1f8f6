import type { Answer, SiteThrottle, Throttle } from '../../../api/throttle.js';

const FIRST_SLOWDOWN_MS = 100;
const MOST_SLOWDOWN_MS = 10_000;
/** The share of the slowdown, and of its floor, that remains after a good response. */
const RECOVERY = 0.8;
const FLOOR_RECOVERY = 0.97;
const MOST_FLOOR_MS = 2000;
/** Latency counts as risen at this multiple of the usual, and only when the difference is this long. */
const RISE_FACTOR = 3;
const RISE_MS = 200;
/** A usual latency from fewer answers may be that of a cached home page. */
const ESTABLISHED = 8;
/** Slow answers in a row that differ by less than this share do not depend on the load. */
const STEADY = 0.15;

/** Adds a wait between requests while the site is strained, and removes it again as good responses come. */
export class AdaptivePace implements SiteThrottle {
  #lastStart = Number.NEGATIVE_INFINITY;
  #slowdown = 0;
  /** Just over the slowdown at which a rate limit was last met, so that it is probed seldom. */
  #floor = 0;
  #wasRefused = false;
  #slowedAt = Number.NEGATIVE_INFINITY;
  #pastRobots = false;
  #usualLatency: number | undefined;
  #usualAnswers = 0;
  #slowAnswers = 0;
  #firstSlowLatency = 0;
  #slowedBy: 'refusals' | 'latency' = 'latency';

  constructor(
    private readonly interval: number,
    private readonly spiders: number,
  ) {}

  /** What most of the wait between requests is for. */
  get cause(): 'interval' | 'refusals' | 'latency' {
    return this.#slowdown > this.interval ? this.#slowedBy : 'interval';
  }

  nextAt(): number {
    return this.#lastStart + this.interval + this.#slowdown;
  }

  started(now: number): void {
    this.#lastStart = now;
  }

  finished({ status, startedAt, latencyMs, retry }: Answer, now: number): void {
    // A page that answers 503 again and again says more about the page than about the site.
    if (status === 429 || (status === 503 && !retry)) {
      // Requests that were already under way tell nothing about the new pace.
      if (startedAt < this.#slowedAt) return;
      this.#slowedAt = now;
      if (status === 429 && !this.#wasRefused) this.#floor = Math.min(MOST_FLOOR_MS, this.#slowdown * 1.5);
      this.#wasRefused = true;
      this.#slowedBy = 'refusals';
      this.#slowdown = Math.min(MOST_SLOWDOWN_MS, Math.max(FIRST_SLOWDOWN_MS, this.#slowdown * 2));
    } else if (status !== null && status < 500) {
      // A response to an earlier request is no sign of recovery either.
      if (startedAt < this.#slowedAt) return;
      this.#wasRefused = false;
      this.#floor *= FLOOR_RECOVERY;
      const recovered = this.#slowdown < 5 ? 0 : Math.max(this.#floor, this.#slowdown * RECOVERY);
      // At this pace the site has at most half of its spiders waiting for it.
      const relief = this.#pastRobots && this.#hasRisen(latencyMs) ? (2 * latencyMs) / this.spiders : 0;
      // The first response, after any redirects, is as a rule robots.txt: a static file that says nothing of the pages.
      this.#pastRobots ||= status < 300 || status >= 400 || status === 304;
      if (relief > recovered) this.#slowedBy = 'latency';
      this.#slowdown = Math.min(MOST_SLOWDOWN_MS, Math.max(recovered, relief));
    }
  }

  /** One slow page is no trend. A lasting rise becomes the usual, so that the pace recovers. */
  #hasRisen(latencyMs: number): boolean {
    const usual = this.#usualLatency ?? latencyMs;
    const slow = latencyMs > Math.max(usual * RISE_FACTOR, usual + RISE_MS);
    this.#slowAnswers = slow ? this.#slowAnswers + 1 : 0;
    this.#usualLatency = usual + (latencyMs - usual) * (slow ? 0.005 : 0.1);
    if (!slow) this.#usualAnswers++;
    else if (this.#usualAnswers < ESTABLISHED && this.#isSteady(latencyMs)) this.#takeAsUsual(latencyMs);
    return this.#slowAnswers >= 3;
  }

  /** A server that queues answers each further request later. One that is slow anyway answers them all alike. */
  #isSteady(latencyMs: number): boolean {
    if (this.#slowAnswers === 1) this.#firstSlowLatency = latencyMs;
    return this.#slowAnswers >= 3 && Math.abs(latencyMs - this.#firstSlowLatency) < STEADY * latencyMs;
  }

  #takeAsUsual(latencyMs: number): void {
    this.#usualLatency = latencyMs;
    this.#slowAnswers = 0;
  }
}

export const adaptive: Throttle<{ interval: number }> = {
  name: 'Adaptive',
  config: { interval: { format: 'nat', default: 100, doc: "The least milliseconds between a site's requests." } },
  create: ({ interval }, { spiders }): SiteThrottle => new AdaptivePace(interval, spiders),
};
