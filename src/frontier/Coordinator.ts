import type { Committed } from '../commit/Bookkeeper.js';
import type { Visit } from '../commit/Visit.js';
import type { Site } from '../scope/Sites.js';
import type { CrawlState } from '../storage/rows.js';
import type { Frontier } from './Frontier.js';

export interface CoordinatorHost {
  frontier: Frontier;
  /** Reports a state read from the store. The crawl ends when one has no row waiting. */
  observe(state: CrawlState): void;
  /** Ends the crawl as failed. */
  fail(error: unknown): void;
}

/** A site's limits across processes. */
export interface SharedPace {
  /** Asked when this process's own pace allows a request. If not yet, `wake` is called when it is worth asking again. */
  admits(site: Site, wake: () => void): boolean;
  /** Follows each true answer at once. `gapMs` is how long the site's next request has to wait. */
  started(site: Site, gapMs: number): void;
  /** `pauseMs` is the site's Retry-After, or 0. */
  finished(site: Site, pauseMs: number): void;
}

/** Decides which of the store's waiting rows this process fetches: all of them, or its share of a cluster's. */
export interface Coordinator {
  readonly sharedPace?: SharedPace;
  /** Begins to feed the frontier. */
  start(host: CoordinatorHost): Promise<void>;
  /** `visits` are all that were handed to the commit, whether they counted or not. */
  committed(committed: Committed, visits: Visit[]): void;
  /** Runs the end-of-crawl work, or waits until another process has. */
  finishOnce(work: () => Promise<void>): Promise<void>;
  close(): Promise<void>;
}
