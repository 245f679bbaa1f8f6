import type { Answer, SiteThrottle } from '../../api/throttle.js';
import { adaptive } from '../../config/builtin/throttles/adaptive.js';
import { distributedLoad } from '../../config/builtin/throttles/distributedLoad.js';
import { waitCauseOf } from '../../config/builtin/throttles/waitCause.js';
import type { Site } from '../../config/sites/Sites.js';
import type { SiteLoad } from './Load.js';

/** These throttles only space out the starts, and do not count the requests under way. */
const INTERVAL_THROTTLES: unknown[] = [undefined, adaptive, distributedLoad];
/** Beyond the requests that run at once, a spider gets work for about this long, and at most this many requests. */
const AHEAD_MS = 50;
const MOST_AHEAD = 128;
/** Beside responses as slow as this, asking the main thread for each request costs nothing. */
const SLOW_MS = 500;

/** When a site may be asked next: the latest of its throttle, its Crawl-delay and its Retry-After. */
export class Pace {
  crawlDelayMs = 0;
  #throttle: SiteThrottle | undefined;
  readonly #countsRequests: boolean;
  #lastStart = Number.NEGATIVE_INFINITY;
  #pausedUntil = 0;
  /** Starts that the throttle has counted, and whose requests were cancelled. */
  #unusedStarts = 0;
  #responsesInARow = 0;
  #usualMs = 0;

  constructor({ key, throttle, settings }: Site) {
    this.#throttle = throttle?.throttle.create(throttle.config, { origin: key, spiders: settings.spiders });
    this.#countsRequests = !INTERVAL_THROTTLES.includes(throttle?.throttle);
  }

  /** Resets the adaptive throttle, for a site whose 503s have turned out to come from single pages. */
  forgetRefusals({ key, throttle, settings }: Site): void {
    if (throttle?.throttle !== adaptive) return;
    this.#throttle = throttle.throttle.create(throttle.config, { origin: key, spiders: settings.spiders });
    this.#throttle.started?.(this.#lastStart);
  }

  nextAt(): number {
    const throttledUntil = this.#unusedStarts > 0 ? 0 : this.#throttle?.nextAt() || 0;
    return Math.max(throttledUntil, this.#lastStart + this.crawlDelayMs, this.#pausedUntil);
  }

  /** Which limit sets the pace of a site that may have `atOnce` requests under way. */
  limit({ throttle, profile: { atOnce } }: Site): Pick<SiteLoad, 'waitsFor' | 'gapMs'> {
    const nextAt = this.nextAt();
    const gapMs = nextAt - this.#lastStart;
    if (this.#pausedUntil > performance.now()) return { waitsFor: 'refusals', gapMs };
    if (!(gapMs > this.#usualMs / atOnce)) return { waitsFor: 'spiders', gapMs };
    if (nextAt === this.#lastStart + this.crawlDelayMs) return { waitsFor: 'crawlDelay', gapMs };
    return { waitsFor: waitCauseOf(throttle?.throttle, this.#throttle), gapMs };
  }

  /** How many requests may wait at the spider. None unless the site needs no gap between requests. */
  requestsAhead(atOnce: number): number {
    if (this.#countsRequests || this.nextAt() > this.#lastStart || this.#usualMs > SLOW_MS) return 0;
    return Math.min(this.#responsesInARow, MOST_AHEAD, atOnce * Math.ceil(AHEAD_MS / (this.#usualMs + 1)));
  }

  started(now: number): void {
    this.#lastStart = now;
    if (this.#unusedStarts > 0) this.#unusedStarts--;
    else this.#throttle?.started?.(now);
  }

  cancelled(): void {
    this.#responsesInARow = 0;
    if (this.#countsRequests) this.#unusedStarts++;
  }

  finished(response: Answer, now: number, pauseMs: number): void {
    this.#responsesInARow++;
    this.#usualMs += (response.latencyMs - this.#usualMs) / Math.min(this.#responsesInARow, 16);
    if (pauseMs > 0) this.#pausedUntil = Math.max(this.#pausedUntil, now + pauseMs);
    this.#throttle?.finished?.(response, now);
  }
}
