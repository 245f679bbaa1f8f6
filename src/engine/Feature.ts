// The seams through which a feature takes part in a crawl. They are internal: plugins use the public API.

import type { Command, Option } from 'commander';
import type { Summary } from '../api/events.js';
import type { JSpiderOptions } from '../api/options.js';
import type { Log } from '../api/plugin.js';
import type { Cause } from '../api/records.js';
import type { FeatureKeys } from '../config/sections.js';
import type { Settings } from '../config/settings.js';
import type { Site, Sites } from '../config/sites/Sites.js';
import type { FetchResponse } from '../model/fetching.js';
import type { QueuedRequest } from '../model/QueuedRequest.js';
import type { Reason, Wording } from '../model/Reason.js';
import type { Counted } from '../model/ReasonCounts.js';
import type { Base, Result } from '../model/rows.js';
import type { ParseResult, Refusal } from '../model/Visit.js';
import type { Coordinator } from '../spiders/sites/Coordinator.js';
import type { ExtraPool } from '../spiders/sites/Load.js';
import type { Scheduler } from '../spiders/sites/Scheduler.js';
import type { Fetched, PageRequest, SiteSession } from '../spiders/sites/SiteSession.js';
import type { ScopePart } from '../store/frontier/Scope.js';
import type { StorePartFactory } from '../store/frontier/StorePart.js';
import type { SweepPolicy } from '../store/frontier/sweep.js';
import type { PageTask } from '../thinkers/protocol.js';
import type { ThinkerPart } from '../thinkers/ThinkerPart.js';
import type { ThinkerResult, Thinkers } from '../thinkers/ThinkerPool.js';
import type { Submission } from '../thinkers/ThinkerQueue.js';
import type { Commons } from './Commons.js';
import type { Outcome } from './Outcome.js';
import type { LoadedPlugin } from './plugins/loadPlugins.js';
import type { SpiderContext } from './SpiderContext.js';
import type { StartingPoints } from './StartingPoints.js';
import type { Store } from './Store.js';

/** A feature, as `src/app/features.ts` lists it. The rest of its code loads only when needed. */
export interface Feature {
  name: string;
  keys?: FeatureKeys;
  /** The words for the feature's reasons, whose codes begin with its name. */
  wording?: Wording;
  /** Reads starting points in place of the one base URL, if the settings name any. */
  startingPoints?: { areNamed(settings: Settings): boolean; read(request: StartRequest): Promise<StartingPoints> };
  /** Called before the output folder is touched. Undefined turns the feature off: none of its parts is loaded. */
  plan(crawl: PlannedCrawl): Promise<FeaturePlan | undefined> | FeaturePlan | undefined;
  /** Whether `plan` is also called for single pages outside a crawl, and then gives `attachToPages`. */
  servesPages?: boolean;
  thinkerPart?(): Promise<{ default: ThinkerPart }>;
  storePart?(): Promise<{ default: StorePartFactory }>;
  addCommands?(program: Command, terminal: Terminal): void;
}

/** What the command line lends to a feature's own command. */
export interface Terminal {
  defineOption(): Option;
  settingsWith(overrides: Record<string, string>): Settings;
  log(): Log;
  abortOnSignals(): AbortSignal;
  endInterrupted(signal: AbortSignal): void;
}

export interface StartRequest {
  /** The base URL, as the user gave it. */
  baseUrl: string;
  settings: Settings;
  options: JSpiderOptions;
  log: Log;
  signal: AbortSignal | undefined;
}

export interface PlannedCrawl extends StartRequest {
  plugins: LoadedPlugin[];
  starts: StartingPoints;
  sites: Sites;
  /** Whether the library's caller gets each page. */
  hasSink: boolean;
  commons: Commons | undefined;
}

/** What a feature that is on adds to the set-up of a crawl. */
export interface FeaturePlan {
  /** Plain data for the feature's part on the store's thread. */
  setup?(crawl: { acceptsAnyChange: boolean }): unknown;
  /** Further starting points. */
  seeds?: string[];
  scope?: ScopePart;
  /** The response headers that the feature reads, in lower case. */
  headers?: string[];
  /** The user has said to take this refresh as it is. */
  acceptsAnyChange?: boolean;
  /** Set if other processes share the crawl. Called once the store is open. */
  coordinator?(store: Store, storage: Settings['storage'], outDir: string): Promise<Coordinator>;
  onStoreMessage?(message: never): void;
  /** Called once the pools are up. */
  attach?(host: FeatureHost): CrawlPart;
  /** In place of `attach` for single pages, where nothing is stored and no run ends. */
  attachToPages?(host: PageHost): CrawlPart;
}

/** A request of a page's script. */
export interface ScriptRequest {
  url: string;
  method: string;
  /** By lower-case name. */
  headers: Record<string, string>;
  body: string | undefined;
}

/** What a browser holds for one origin, beside cookies. */
export type WebStorage = Record<'local' | 'session', Record<string, string>>;

/** A login form for a browser to fill in. */
export interface BrowserLogin {
  url: string;
  /** The origins on whose pages the user and the password may be typed. */
  origins: string[];
  user: string | null;
  password: string;
  selector: string | null;
  fields: Record<string, string>;
}

/** What a browser shows and holds after a login. Its cookies are in the jar. */
export interface BrowserSession {
  asksPassword: boolean;
  /** By origin. */
  storage: Record<string, WebStorage>;
  /** The status of the response to the password, if a request was seen to carry it. */
  passwordStatus: number | undefined;
}

/** What a feature may ask of the engine, also outside a crawl. */
export interface PageHost extends Pick<SpiderContext, 'publicOnly' | 'secrets'> {
  store: Pick<Store, 'cookies'> & { state: { base: Base } };
  crawl: Pick<SpiderContext['crawl'], 'words'>;
  output: Pick<SpiderContext['output'], 'tempDir' | 'bodiesDir'>;
  scheduler: Scheduler;
  thinkers: Thinkers;
  /** The hooks by which a feature that logs in and one that renders work together. */
  parts(): Pick<CrawlPart, 'guards' | 'scriptRefusal' | 'webStorageAt' | 'renders' | 'logInByBrowser'>[];
}

/** All that a feature may ask of the engine in a crawl. */
export interface FeatureHost
  extends Omit<PageHost, keyof SpiderContext>,
    Pick<SpiderContext, 'store' | 'crawl' | 'output' | 'run' | 'acceptsAnyChange' | 'publicOnly' | 'secrets'> {
  /** Runs a command of the feature's part on the store's thread, and tells the listeners what it has changed. */
  command<Returned = void>(name: string, ...args: unknown[]): Promise<Returned>;
  /** Fetches and reads a stored page outside the crawl. Undefined if the crawl might no longer request the page. */
  readOutsideCrawl(request: QueuedRequest): Promise<Outcome | undefined>;
}

/** What a feature does on the main thread. Each hook that returns undefined leaves the matter to the engine. */
export interface CrawlPart {
  /** Takes a request to its outcome, by calling `next` as often as it needs. A priority request goes before the queue. */
  visit?(
    request: QueuedRequest,
    session: SiteSession,
    next: (hasPriority: boolean) => Promise<Outcome>,
  ): Promise<Outcome> | undefined;
  /**
   * Only for a redirect, and for a page that `needsExamining`, before the library's caller or the store gets it.
   * `again` reads the page once more, as fetched from its own URL or from another of its site. The outcomes that are
   * not returned are to be discarded.
   */
  examine?(request: QueuedRequest, outcome: Outcome, again: (from?: string) => Promise<Outcome>): Promise<Outcome>;
  /** A response that the feature has already, so that no request is sent. */
  responseTo?(request: PageRequest): Fetched | undefined;
  /** Why a response is no page, by its status and headers. */
  screen?(response: FetchResponse): Refusal | undefined;
  /** The options, fixed for a run, by which the feature reads the site's pages. With others, pages are read again. */
  readingOptions?(site: Site, base: Base): unknown;
  /** Adds to a page's task what the feature's part on the thinkers needs. */
  prepare?(task: PageTask, site: Site, base: Base): void;
  /** Reads the page in place of `ThinkerPool.think`. */
  think?(
    submission: Submission & { task: PageTask },
    session: SiteSession,
  ): Promise<ThinkerResult<ParseResult> | { failed: Result }> | undefined;
  /** Whether `scriptRefusal` has a say in the requests of the site's pages. */
  guards?(site: Site): boolean;
  /** Why a request of a page's script is not to be sent. */
  scriptRefusal?(request: ScriptRequest, site: Site, page: { url: string; site: Site }): Reason | undefined;
  /** What a login has put into the browser's storage for the site. The caller may renew its values. */
  webStorageAt?(site: Site): WebStorage | undefined;
  renders?(site: Site): boolean;
  logInByBrowser?(login: BrowserLogin): Promise<BrowserSession | { problem: string }>;
  /** While true, only priority requests start. */
  isCongested?(): boolean;
  pool?: ExtraPool;

  // The end of a run, in this order.
  /** Once every response is stored: why the run is to be rejected. */
  failure?(): Promise<string | undefined>;
  /** May take back stored responses, before the account is taken. */
  review?(): Promise<void>;
  /** Replaces the store's own sweep. Returns a reason if the run is rejected. */
  sweep?(policy: SweepPolicy): Promise<string | undefined>;
  /** Advice on missing pages, for the causes that belong to the feature. */
  advice?: Partial<Record<Cause, string>>;
  joinLimits?(limits: Counted[]): Counted[];
  /** Tells the user what is no gap, but worth knowing. */
  warn?(): Promise<void> | void;
  /** For a run that is accepted, before the plugins finish. */
  conclude?(): Promise<void>;
  summarise?(summary: Summary): void;
  /** May be called more than once. */
  close?(): Promise<void>;
}

/** A feature that is on. */
export interface ActiveFeature {
  feature: Feature;
  plan: FeaturePlan;
}
