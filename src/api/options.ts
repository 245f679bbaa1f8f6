import type { Summary } from './events.js';
import type { CrawledPage } from './page.js';
import type { Log, Plugin, Print, Verbosity } from './plugin.js';
import type { Resource } from './records.js';

/** A plugin given as an object, which cannot reach the thinkers or have settings. */
export interface InlinePlugin extends Omit<Plugin, 'think' | 'work' | 'config'> {
  /** To read pages, use `crawl()` or a plugin file. */
  think?: never;
  work?: never;
}

export interface JSpiderOptions {
  /** By default a folder under `jspider-out`, named after the base URL and the configuration. */
  outDir?: string;
  /** Settings, as `-D` gives them. One that is undefined is not set. */
  overrides?: Record<string, string | number | boolean | undefined>;
  /** Added to the configuration's own: shipped names, files, packages, or objects that need no thinker. */
  plugins?: (string | InlinePlugin)[];
  /** Removes what jspider wrote in the output folder, and starts over. */
  fresh?: boolean;
  /** The public address of a local folder. */
  as?: string;
  /** In a cluster: runs a finished crawl again, in place of joining it. */
  refresh?: boolean;
  /** Nothing is logged unless this is given. */
  log?: Log;
  /** Takes the results that plugins print, such as the link check's list. They go nowhere unless this is given. */
  print?: Print;
  /** How much the `console` plugin prints: nothing unless this is given. */
  verbosity?: Verbosity;
}

/** The flags that also make sense for a single page. Each stands for the keys that the command's flag does. */
export interface RequestFlags {
  headers?: Record<string, string>;
  userAgent?: string;
  /** A cookies.txt, or Playwright's storage state. */
  cookies?: string;
  /** True is `auto` in a crawl, and `always` for `get`. */
  render?: boolean | 'auto' | 'always';
  /** A body to POST to the starting points. A plain object goes as JSON. */
  data?: string | object;
}

export interface CrawlFlags extends RequestFlags {
  depth?: number;
  maxPages?: number;
  /** Regular expressions for whole URLs. */
  include?: string | RegExp | (string | RegExp)[];
  exclude?: string | RegExp | (string | RegExp)[];
  noParent?: boolean;
  stripParam?: string | string[];
  /** The most requests a second, and at once, for each site. */
  rate?: number;
  threads?: number;
}

export interface CrawlOptions extends JSpiderOptions, CrawlFlags {
  /** Keeps the crawl there, so that the same call carries on after a `break` or a crash. Without it nothing is kept. */
  outDir?: string;
  /** A folder or a shipped name, as the command takes it; or what `ConfigurationFactory` gives. */
  configuration?: string | { resolve: unknown };
  /** The media types to give, such as `application/json` or `image/*`. HTML unless given. */
  types?: string[];
  /** Ends the crawl. The loop then throws the signal's reason. */
  signal?: AbortSignal;
  /** Told of each URL that could not be fetched or read. The loop goes on. */
  onFailure?(resource: Resource): unknown;
}

export interface Pages extends AsyncGenerator<CrawledPage, void, undefined> {
  /** One for each site that was given, once its crawl has ended. */
  readonly summaries: readonly Summary[];
}
