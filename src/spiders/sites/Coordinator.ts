import type { Answer } from '../../api/throttle.js';
import type { Site } from '../../config/sites/Sites.js';
import type { QueuedRequest } from '../../model/QueuedRequest.js';
import type { CrawlState } from '../../model/rows.js';
import type { Visit } from '../../model/Visit.js';

/** What a coordinator may know of a site's session. */
export interface PacedSite {
  readonly site: Site;
  readonly spiders: number;
  readonly queue: { readonly length: number };
  readonly readingRobots: unknown;
  readonly crawlDelayMs: number;
}

export interface CoordinatorHost {
  /** Gives the requests to their sites' sessions. */
  add(requests: QueuedRequest[]): void;
  /** Takes the requests out of the site's queue, as far as they still wait there. */
  drop(site: string, requests: Set<QueuedRequest>): void;
  /** How many requests are not being fetched yet: of one site, or of all. */
  waiting(site?: string): number;
  sessionOf(site: string): PacedSite;
  /** Has the scheduler check again whether the site may start a request. */
  wake(site: string): void;
  siteFor(key: string): Site;
  /** How many more fetches this process could start now. */
  spareSpiders(): number;
  /** Takes in what other processes have committed. The crawl ends if no row waits any more. */
  catchUp(): Promise<CrawlState>;
  /** Ends the crawl as failed. */
  fail(error: unknown): void;
}

/** What the end-of-crawl work came to, and where its files are. */
export interface Conclusion {
  host: string;
  outDir: string;
  failures: string[];
  errors: string[];
}

/** A site's limits across processes, or across the crawls of one. */
export interface SharedPace {
  /** Called when this process's own pace allows a request. After a false, the site is woken when it may ask again. */
  admits(session: PacedSite): boolean;
  /** Called at once whenever `admits` has returned true. `gapMs` is how long the site's next request has to wait. */
  started(session: PacedSite, gapMs: number): void;
  /** `pauseMs` is the site's Retry-After, or 0. A request that was cancelled has no `answer`. */
  finished(session: PacedSite, pauseMs: number, answer: Answer | undefined): void;
}

/** Decides which of the store's waiting rows this process fetches: all of them, or its share of a cluster's. */
export interface Coordinator {
  readonly sharedPace?: SharedPace;
  /** Begins to add requests. */
  start(host: CoordinatorHost): Promise<void>;
  /** A visit that is not trusted is dropped, and its row goes on waiting. */
  trusts?(request: QueuedRequest, visit: Visit): boolean;
  /** Called after a dispatch, which may have shortened the site's queue. */
  onDispatch?(site: string): void;
  /** `queued` has the positions that the commit gave out, by site. `requests` are all of the commit's, stored or not. */
  committed(queued: Map<string, number[]>, requests: QueuedRequest[]): void;
  /** Runs the end-of-crawl work; or waits until another process has, and resolves to that process's conclusion. */
  finishOnce(work: () => Promise<Conclusion>): Promise<Conclusion | undefined>;
  /** Rejects if another process has taken the end-of-crawl work over from this one. */
  confirmFinisher?(): Promise<void>;
  close(): Promise<void>;
}
