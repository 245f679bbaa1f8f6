import type { ConfigSchema, UntypedConfig } from './schema.js';

/** From weakest to strongest. */
export type Verdict = 'dontcare' | 'accept' | 'ignore' | 'forbidden';

/** Nothing means `dontcare`. */
export type RuleAnswer = Verdict | { verdict: Verdict; reason?: string } | undefined;

/** What a rule decides on. */
export interface Candidate {
  readonly url: string;
  readonly depth: number;
  readonly kind: 'link' | 'asset';
  /** Null for the base URL and other starting points. */
  readonly referrer: string | null;
  /** Whether the link comes from the resource's own site. */
  readonly internal: boolean;
  /** The crawl's base URL, after its redirects. */
  readonly baseUrl: string;
  /** The base URL as it was given. */
  readonly typedUrl: string;
  /** Also true for the base site's sitemaps on another host. */
  readonly baseSite: boolean;
  /** How many of the site's resources this run has accepted before this one. */
  readonly acceptedOnSite: number;
  /** @internal Whether it would only be asked for, and its links not followed. */
  readonly checkOnly: boolean;
  /** @internal Set when there are several starting points. */
  readonly listed: { hasFolderOf(url: string): boolean } | undefined;
  /** @internal Whether it is a sitemap, whether one names it, and whether a redirect leads to it. */
  readonly isSitemap: boolean;
  readonly inSitemap: boolean;
  readonly isRedirected: boolean;
  /** Known to parser rules only. */
  readonly status: number | null;
  readonly mime: string | null;
}

export interface Rule<Config = UntypedConfig> {
  name: string;
  config?: ConfigSchema;
  decide(resource: Candidate, config: Config): RuleAnswer;
}
