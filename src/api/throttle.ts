import type { ConfigSchema, UntypedConfig } from './schema.js';

export interface Answer {
  /** Null when the request got no answer. */
  status: number | null;
  startedAt: number;
  /** Milliseconds until the headers came. */
  latencyMs: number;
  retry: boolean;
}

/** Paces one site. Times are milliseconds on one steady clock. Crawl-delay and Retry-After apply on top of it. */
export interface SiteThrottle {
  /** The earliest time for the next request. */
  nextAt(): number;
  started?(now: number): void;
  finished?(answer: Answer, now: number): void;
}

export interface Throttle<Config = UntypedConfig> {
  name: string;
  config?: ConfigSchema;
  /** `spiders` is the most fetches that the site may hold at once. */
  create(config: Config, site: { origin: string; spiders: number }): SiteThrottle;
}
