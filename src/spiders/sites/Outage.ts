import { because } from '../../model/reasons.js';
import type { Result } from '../../model/rows.js';
import { unanswered } from '../../model/Visit.js';

/** So many failures in a row, over this long, raise the question whether the site is down. */
const LEAST_FAILURES = 6;
const LEAST_MS = 5000;
/** A site that stays down is given up after this long. A site that limits the rate is waited for longer. */
const PATIENCE_MS = 30_000;
const PATIENCE_AFTER_429_MS = 120_000;

export const OUTAGE: Result = unanswered('FETCH_ERROR', 'outage', because('outage'));

/** Tells a site that is down from pages that fail by themselves, by asking again for a page that was good. */
export class Outage {
  #goodUrl: string | undefined;
  #failures = 0;
  #since = 0;
  #probedAt = 0;
  #patienceMs = PATIENCE_MS;

  noteGood(url: string | undefined): void {
    this.#goodUrl = url ?? this.#goodUrl;
    this.#failures = 0;
  }

  /** Returns a URL that was good, when it is time to probe whether the site is down. */
  noteFailure(status: number | null, now: number): string | undefined {
    if (this.#failures++ === 0) this.#since = this.#probedAt = now;
    this.#patienceMs = status === 429 ? PATIENCE_AFTER_429_MS : PATIENCE_MS;
    if (this.#failures < LEAST_FAILURES || now - this.#probedAt < LEAST_MS) return undefined;
    this.#probedAt = Number.POSITIVE_INFINITY;
    return this.#goodUrl;
  }

  /** For when the probe has failed too. Returns whether the site is to be given up. */
  confirm(now: number): boolean {
    this.#probedAt = now;
    return this.#failures > 0 && now - this.#since >= this.#patienceMs;
  }
}
