import type { Summary } from './events.js';
import type { FormatOptions, GetOptions, PageContent } from './get.js';
import type { CrawlOptions } from './options.js';

export interface EngineOptions extends Pick<CrawlOptions, 'configuration' | 'overrides' | 'log'> {
  /**
   * For URLs that strangers name. No call reaches a local file, nor a private address unless
   * `jspider.privateAddresses.allow` is set, and no call's options read the environment. Pages that need a browser
   * get one if there is one, unless `overrides` has `site.render`.
   */
  guarded?: boolean;
}

/** The settings of the rule `Within`. */
export interface Within {
  below?: boolean;
  subdomains?: boolean;
  external?: boolean;
  sitemapOnly?: boolean;
  queries?: 'all' | 'first' | 'none';
  depth?: number;
  include?: string[];
  exclude?: string[];
  wholeUrl?: boolean;
}

export interface RunOptions extends Omit<CrawlOptions, 'types' | 'onFailure'> {
  /** Adds the rule `Within`, and opens the other sites that it allows. */
  within?: Within;
  /** Unless given, as for the command. */
  outDir?: string;
  /** Ends the crawl early, and unlike `signal` lets the plugins finish with what there is. */
  finishSignal?: AbortSignal;
}

export interface MapOptions extends Omit<RunOptions, 'outDir' | 'configuration' | 'plugins' | 'fresh' | 'refresh'> {
  /** The most links to give: 5,000 unless given. */
  limit?: number;
  /** After so many milliseconds, the links that are known by then are the result: 10,000 unless given. */
  timeout?: number;
  /** Only the links whose address, title or description has one of these words, the best first. */
  search?: string;
  /** Hears each reason why pages may be missing, such as a sitemap that failed. */
  onGap?(reason: string): void;
}

export interface MappedLink {
  url: string;
  /** Unknown for a link that there was no time to fetch. */
  title?: string;
  description?: string;
}

/** For a program that keeps running. Its calls share threads, one browser and each site's pace, and nothing else. */
export interface Engine {
  get(url: string | URL, options?: GetOptions): Promise<PageContent>;
  /** Reads a file that the caller has, and requests nothing. The name's extension counts where the type says nothing. */
  parse(
    file: { bytes: Uint8Array; name: string; type?: string },
    options?: Omit<FormatOptions, 'actions'> & Pick<GetOptions, 'signal' | 'as'>,
  ): Promise<PageContent>;
  /** Lists a site's pages, and stores nothing. */
  map(url: string | URL, options?: MapOptions): Promise<MappedLink[]>;
  /** Runs a crawl with the plugins of its `configuration`, as the command does. */
  run(url: string | URL, options?: RunOptions): Promise<Summary>;
  /** Call once no other call is under way. */
  close(): Promise<void>;
}
