import type { Strain } from '../../config/builtin/throttles/ServerStrain.js';
import type { WaitCause } from '../../config/builtin/throttles/waitCause.js';

export interface PoolLoad {
  size: number;
  busy: number;
  /** Whether its free places are kept from waiting work: by a full later stage, or by a site's limits. */
  blocked: boolean;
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
  /** In a crawl that may render, with the pages that wait for a tab. */
  renderers?: PoolLoad & { waiting: number };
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
