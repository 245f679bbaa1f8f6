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
}

export interface CoordinatorHost {
  /** Sends the jobs on their way. */
  add(requests: QueuedRequest[]): void;
  /** Takes back those of a site's jobs that still wait in its queue. */
  drop(site: string, requests: Set<QueuedRequest>): void;
  /** The jobs that are not being fetched yet: of one site, or of all. */
  waiting(site?: string): number;
  sessionOf(site: string): PacedSite;
  /** Has the site's pace asked again. */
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

/** A site's limits across processes. */
export interface SharedPace {
  /** Asked when this process's own pace allows a request. If not yet, the site is woken when it is worth asking again. */
  admits(session: PacedSite): boolean;
  /** Follows each true answer at once. `gapMs` is how long the site's next request has to wait. */
  started(session: PacedSite, gapMs: number): void;
  /** `pauseMs` is the site's Retry-After, or 0. */
  finished(session: PacedSite, pauseMs: number): void;
}

/** Decides which of the store's waiting rows this process fetches: all of them, or its share of a cluster's. */
export interface Coordinator {
  readonly sharedPace?: SharedPace;
  /** Begins to add jobs. */
  start(host: CoordinatorHost): Promise<void>;
  /** A visit that it does not trust is dropped, and its row waits on. */
  trusts?(request: QueuedRequest, visit: Visit): boolean;
  /** The site's queue may have become shorter. */
  onTurn?(site: string): void;
  /** `queued` has the positions that the commit gave out, by site. `jobs` are all that it got, counted or not. */
  committed(queued: Map<string, number[]>, requests: QueuedRequest[]): void;
  /** Runs the end-of-crawl work; or waits until another process has, and resolves to what that one found. */
  finishOnce(work: () => Promise<Conclusion>): Promise<Conclusion | undefined>;
  /** Rejects if another process has taken the end-of-crawl work over from this one. */
  confirmFinisher?(): Promise<void>;
  close(): Promise<void>;
}
