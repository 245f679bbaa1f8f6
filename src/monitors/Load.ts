export interface PoolLoad {
  size: number;
  busy: number;
  /** Whether its free places are kept from waiting work: by a full later stage, or by a site's limits. */
  blocked: boolean;
}

/** The engine at one moment. */
export interface Load {
  spiders: PoolLoad;
  thinkers: PoolLoad;
  /** URLs that wait in memory for their site's turn. */
  queued: number;
  /** Pages that wait for a thinker. */
  unread: number;
  /** Whether the store or a listener has fallen behind. */
  commitsBehind: boolean;
  requests: number;
  bytes: number;
}
