import type { Answer, SiteThrottle } from '../api/throttle.js';
import type { Site } from '../scope/Sites.js';

/** When a site may be asked next: the latest of its throttle, its Crawl-delay and its Retry-After. */
export class Pace {
  crawlDelayMs = 0;
  readonly #throttle: SiteThrottle | undefined;
  #lastStart = Number.NEGATIVE_INFINITY;
  #pausedUntil = 0;

  constructor({ key, throttle, settings }: Site) {
    this.#throttle = throttle?.throttle.create(throttle.config, { origin: key, spiders: settings.spiders });
  }

  nextAt(): number {
    return Math.max(this.#throttle?.nextAt() || 0, this.#lastStart + this.crawlDelayMs, this.#pausedUntil);
  }

  started(now: number): void {
    this.#lastStart = now;
    this.#throttle?.started?.(now);
  }

  finished(answer: Answer, now: number, pauseMs: number): void {
    this.#pausedUntil = Math.max(this.#pausedUntil, now + pauseMs);
    this.#throttle?.finished?.(answer, now);
  }
}
