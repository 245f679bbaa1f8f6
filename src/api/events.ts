import type { Cause, LinkKind, PluginRecord, Resource } from './records.js';

export interface Counts {
  known: number;
  visited: number;
  notVisited: number;
  parsed: number;
  ignoredForFetching: number;
  ignoredForParsing: number;
  fetchErrors: number;
  parseErrors: number;
  forbidden: number;
  unvisited: number;
}

export interface Bottleneck {
  stage: 'spiders' | 'thinkers' | 'renderers' | 'site' | 'main' | 'links';
  /** A sentence that names the setting to raise, where there is one. */
  advice: string;
}

/** URLs that are missing for one reason. */
export interface Missing {
  cause: Cause;
  reason: string;
  count: number;
  example: string;
}

/** The pages that the job wanted, and those that it has. What the site refuses or does not have was not wanted. */
export interface Account {
  wanted: number;
  had: number;
  /** The largest count first. */
  missing: Missing[];
}

/** The counts cover the whole run, earlier processes included. */
export interface Summary extends Counts {
  /** `limited` is a stop at `jspider.limit.time`, or by `finishSignal`. */
  outcome: 'completed' | 'limited' | 'interrupted' | 'failed';
  baseUrl: string;
  outDir: string;
  elapsedMs: number;
  /** Requests and bytes of this process. */
  requests: number;
  bytes: number;
  /** In a crawl that may render: the pages that this process ran in a browser. */
  rendered?: number;
  /** Set on a refresh. */
  changes: { new: number; changed: number; same: number; gone: number } | null;
  /** Null where the run did not get as far as to be judged. */
  account: Account | null;
  /** Each limit or trap that left URLs out. */
  limits: { reason: string; count: number; example: string }[];
  /** What else left URLs out. Where one reason stopped nearly everything, `setting` takes those in. */
  leftOut: { reason: string; count: number; example: string; setting: string | null }[];
  bottleneck: Bottleneck;
  /** Checks that failed: exit 1. */
  failures: string[];
  /** What kept the crawl or a plugin from finishing: exit 3. */
  errors: string[];
}

export interface SiteInfo {
  origin: string;
  baseSite: boolean;
}

interface Payloads {
  SpideringStarted: { baseUrl: string; mode: 'new' | 'resume' | 'refresh' };
  SpideringSummary: { summary: Summary };
  SpideringStopped: object;
  /** `busy`, `blocked` and `idle` are shares that add up to 1. */
  ThreadPoolMonitor: {
    name: 'spiders' | 'thinkers' | 'renderers';
    size: number;
    busy: number;
    blocked: number;
    idle: number;
  };
  SchedulerMonitor: { waiting: number; running: number; done: number; errors: number };
  SiteDiscovered: { site: SiteInfo };
  FolderDiscovered: { site: SiteInfo; folder: string };
  RobotsTXTFetched: { site: SiteInfo };
  RobotsTXTMissing: { site: SiteInfo };
  RobotsTXTFetchError: { site: SiteInfo; reason: string };
  RobotsTXTSkipped: { site: SiteInfo };
  UserAgentObeyed: { site: SiteInfo; userAgent: string };
  ResourceDiscovered: { resource: Resource };
  ResourceReferenceDiscovered: { resource: Resource; to: string; kind: LinkKind };
  ResourceFetched: { resource: Resource };
  ResourceFetchError: { resource: Resource };
  ResourceForbidden: { resource: Resource };
  ResourceIgnoredForFetching: { resource: Resource };
  ResourceIgnoredForParsing: { resource: Resource };
  /** Also for a page that could not be read: its state is then PARSE_ERROR. */
  ResourceParsed: { resource: Resource };
  MalformedURLFound: { resource: Resource; href: string };
  MalformedBaseURLFound: { resource: Resource; href: string };
  EMailAddressDiscovered: { address: string };
  EMailAddressReferenceDiscovered: { resource: Resource; address: string };
  RecordEmitted: { resource: Resource; collection: string; record: PluginRecord };
}

export type EventType = keyof Payloads;

export type SpiderEvent<Type extends EventType = EventType> = { [T in Type]: { type: T } & Payloads[T] }[Type];

/** A promise that it returns is awaited before the next event. */
export type Listener<Type extends EventType = EventType> = (event: SpiderEvent<Type>) => unknown;

export interface Events {
  on<Type extends EventType>(type: Type, listener: Listener<Type>): this;
  once<Type extends EventType>(type: Type, listener: Listener<Type>): this;
  off<Type extends EventType>(type: Type, listener: Listener<Type>): this;
  /** Called and awaited after each burst of events that the plugin heard: the time to write what it has gathered. */
  onIdle(listener: () => unknown): this;
}

export interface EventFilter {
  name: string;
  accept(event: SpiderEvent): boolean;
}
