export type ResourceState =
  | 'DISCOVERED'
  | 'FETCH_IGNORED'
  | 'FETCH_FORBIDDEN'
  | 'FETCH_ERROR'
  | 'FETCHED'
  | 'PARSE_IGNORED'
  | 'PARSE_ERROR'
  | 'PARSED';

export type Change = 'new' | 'changed' | 'same' | 'gone';

export type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

export type LinkKind = 'link' | 'asset' | 'redirect';

/** Why a request got no usable answer. */
export type FaultCause = 'dns' | 'refused' | 'connection' | 'timeout' | 'tls' | 'protocol' | 'private' | 'size';

/** The `reason` of a resource, as a word that programs can compare. */
export type Cause =
  | FaultCause
  | 'status'
  | 'redirects'
  | 'robots'
  | 'nofollow'
  | 'action'
  | 'wait'
  | 'outage'
  | 'rule'
  | 'limit'
  | 'trap'
  | 'parse'
  | 'crash'
  | 'wall';

export interface Resource {
  url: string;
  state: ResourceState;
  status: number | null;
  mime: string | null;
  size: number | null;
  timeMs: number | null;
  /** The fewest links that lead to it from the base URL. Redirects do not count. */
  depth: number;
  redirectTo: string | null;
  /** Set where the redirect names a fragment, which then replaces the link's own. Without the `#`. */
  redirectFragment?: string;
  /** Why it failed or was left. */
  reason: string | null;
  change: Change | null;
  /** Where robots.txt got no answer, the state is FETCH_FORBIDDEN and this is that request's fault. */
  cause: Cause | null;
  /** The page on which it was first found. */
  referrer: string | null;
  baseSite: boolean;
  /** Kept from an earlier run: this one has not reached it. */
  stale: boolean;
  /** The duplicate that stands for this page, and whose records count. Settled at the end of a run, before `finish`. */
  duplicateOf: string | null;
  /**
   * Why it is no content page, in a crawl with a plugin that has `contentOnly`. Settled at the end of a run. Until
   * then it is set for each page in doubt.
   */
  leftOut?: string;
  method: Method;
  /** Tells it from other requests to the same URL. The URL's own GET has none. */
  requestId?: string;
  /** Whether a browser ran the page. */
  rendered: boolean;
  /** Set for a page that shows next to nothing until its scripts run, and that no browser ran. */
  shell?: true;
}

export interface Link {
  from: string;
  to: string;
  kind: LinkKind;
}

/** What a plugin emits: anything that survives JSON. */
export type PluginRecord = Record<string, unknown>;

export type HeaderPairs = [name: string, value: string][];

/** A response kept on disk because a plugin has `bodies: true`. */
export interface Body {
  status: number;
  statusText: string;
  /** Milliseconds since 1970. */
  fetchedAt: number;
  /** Set for a request that had one. */
  requestBody?: string;
  /** Without credentials, cookies and the site's configured headers. */
  requestHeaders: HeaderPairs;
  responseHeaders: HeaderPairs;
  /** The file that holds the body as sent, with its Content-Encoding still applied. Never change it. */
  file: string;
  /** The character encoding that a page or style sheet was read in, unless that is UTF-8. */
  encoding?: string;
  stream(form: 'sent' | 'decoded'): AsyncIterable<Buffer>;
}

/** Streams one run's part of the store, in the order of discovery. */
export interface CrawlRun {
  resources(): AsyncIterable<Resource>;
  /** A page's links come together, each target once per kind. */
  links(): AsyncIterable<Link>;
  /**
   * Leaves out those of pages with a `duplicateOf`, unless `duplicates` is set. In a `contentOnly` collection it also
   * leaves out those of pages with a `leftOut`, unless `leftOut` is set.
   */
  records<T = PluginRecord>(
    collection: string,
    options?: { duplicates?: boolean; leftOut?: boolean },
  ): AsyncIterable<T>;
}

export interface Crawl extends CrawlRun {
  /** The base URL, after the redirects seen so far. */
  readonly baseUrl: string;
  /** Set when the base is a local folder or jar: its path, and the URL that it is served at. */
  readonly local: { path: string; url: string } | null;
  /** Set when there are several starting points: the file's name, if any, and their count. `baseUrl` is the first. */
  readonly list: { name: string | null; count: number } | null;
  /** The names of `jspider.params.strip`, which `linkPlaces` needs to find links as the crawl did. */
  readonly strippedParams: readonly string[];
  /** Counts from 1. A refresh is a new run; a resume is not. */
  readonly run: number;
  /** Whether this run has come to its end, `finish` included, and was accepted. */
  readonly finished: boolean;
  /** The store as it stood when this run began; empty in the first. */
  readonly previous: CrawlRun;
  /** Without `requestId`: the URL's GET, or where it has none, the request that first led to it. */
  resource(url: string, requestId?: string): Promise<Resource | undefined>;
  /** A resource in place of its URL, as an event or `resources()` gave it, spares the look-up. */
  body(url: string | Resource, requestId?: string): Promise<Body | undefined>;
  /** What rendered pages have loaded, each response once and without secrets. A plugin must have `subrequests`. */
  subrequests(): AsyncIterable<{ url: string; method: Method; body: Body }>;
}
