import type { SpiderEvent } from '../../api/events.js';
import type { Strain } from '../../config/builtin/throttles/ServerStrain.js';
import type { WaitCause } from '../../config/builtin/throttles/waitCause.js';
import type { Monitoring } from '../../config/settings.js';

export interface PoolLoad {
  size: number;
  busy: number;
  /** Whether the pool's free places are kept from waiting work: by a full later stage, or by a site's limits. */
  blocked: boolean;
}

/** A feature's own pool, through which some pages pass on their way to a thinker. */
export interface ExtraPool {
  name: SpiderEvent<'ThreadPoolMonitor'>['name'];
  monitoring: Monitoring;
  /** What the summary advises when this pool has held the crawl back. */
  advice: string;
  load(): PoolLoad & { waiting: number };
}

/** The site with the most requests. */
export interface SiteLoad {
  origin: string;
  /** What the site's next request waits for. `responses` when all of its requests are under way. */
  waitsFor: WaitCause | 'crawlDelay' | 'spiders' | 'retries' | 'responses';
  /** The time between the starts of two requests. */
  gapMs: number;
  /** The site's own limits, where it has them. */
  mostSpiders: number | null;
  mostThinkers: number | null;
  strain: Strain | undefined;
}

/** How long the requests so far have taken, failed ones too. */
export interface AnswerTimes {
  totalMs: number;
  slowestMs: number;
  slowestUrl: string;
}

/** The engine at one moment. */
export interface Load {
  spiders: PoolLoad;
  thinkers: PoolLoad;
  extraPool?: ReturnType<ExtraPool['load']>;
  /** Requests that wait in the sites' queues. */
  queued: number;
  site?: SiteLoad;
  /** Pages that wait for a thinker. */
  unread: number;
  /** Whether the store or a listener has fallen behind. */
  commitsBehind: boolean;
  requests: number;
  bytes: number;
  times: AnswerTimes;
}
