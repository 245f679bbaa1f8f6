import type { SpiderEvent } from '../../api/events.js';
import type { Strain } from '../../config/builtin/throttles/ServerStrain.js';
import type { WaitCause } from '../../config/builtin/throttles/waitCause.js';
import type { Monitoring } from '../../config/settings.js';

export interface PoolLoad {
  size: number;
  busy: number;
  /** Whether its free places are kept from waiting work: by a full later stage, or by a site's limits. */
  blocked: boolean;
}

/** A feature's own pool, through which some pages pass on their way to a thinker. */
export interface ExtraPool {
  name: SpiderEvent<'ThreadPoolMonitor'>['name'];
  monitoring: Monitoring;
  /** For when it has held the crawl back. */
  advice: string;
  load(): PoolLoad & { waiting: number };
}

/** The site with the most jobs. */
export interface SiteLoad {
  origin: string;
  /** What its next request waits for. `answers` when all that it has are under way. */
  waitsFor: WaitCause | 'crawlDelay' | 'spiders' | 'retries' | 'answers';
  /** The time between the starts of two requests. */
  gapMs: number;
  /** Its own limits, where it has them. */
  mostSpiders: number | null;
  mostThinkers: number | null;
  strain: Strain | undefined;
}

/** The engine at one moment. */
export interface Load {
  spiders: PoolLoad;
  thinkers: PoolLoad;
  extraPool?: ReturnType<ExtraPool['load']>;
  /** URLs that wait in memory for their site's turn. */
  queued: number;
  site?: SiteLoad;
  /** Pages that wait for a thinker. */
  unread: number;
  /** Whether the store or a listener has fallen behind. */
  commitsBehind: boolean;
  requests: number;
  bytes: number;
}
