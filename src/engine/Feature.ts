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
import type { Wording } from '../model/Reason.js';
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
import type { ThinkerPool, ThinkerResult } from '../thinkers/ThinkerPool.js';
import type { Submission } from '../thinkers/ThinkerQueue.js';
import type { Outcome } from './Outcome.js';
import type { LoadedPlugin } from './plugins/loadPlugins.js';
import type { SpiderContext } from './SpiderContext.js';
import type { StartingPoints } from './StartingPoints.js';
import type { Store } from './Store.js';

/** What `src/app/features.ts` lists. It loads the rest of the feature only when that is needed. */
export interface Feature {
  name: string;
  keys?: FeatureKeys;
  /** The words for its reasons, whose codes begin with its name. */
  wording?: Wording;
  /** Reads starting points in place of the one base URL, if the settings name any. */
  startingPoints?: { areNamed(settings: Settings): boolean; read(request: StartRequest): Promise<StartingPoints> };
  /** Before the output folder is touched. Undefined for a crawl in which the feature is off: nothing more is asked. */
  plan(crawl: PlannedCrawl): Promise<FeaturePlan> | FeaturePlan | undefined;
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
  /** As the user gave it. */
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
}

/** What a feature that is on adds to the set-up of a crawl. */
export interface FeaturePlan {
  /** Plain data for its part on the store's thread. */
  setup?(crawl: { acceptsAnyChange: boolean }): unknown;
  /** Further starting points. */
  seeds?: string[];
  scope?: ScopePart;
  /** The response headers that it reads, in lower case. */
  headers?: string[];
  /** The user has said to take this refresh as it is. */
  acceptsAnyChange?: boolean;
  /** Set if other processes share the crawl. It is called once the store is open. */
  coordinator?(store: Store, storage: Settings['storage'], outDir: string): Promise<Coordinator>;
  onStoreMessage?(message: never): void;
  /** Once the pools are up. */
  attach?(host: FeatureHost): CrawlPart;
}

/** A request of a page's script. */
export interface ScriptRequest {
  url: string;
  method: string;
  headers: Record<string, string>;
  body: string | undefined;
}

/** All that a feature may ask of the engine. */
export interface FeatureHost extends Pick<SpiderContext, 'store' | 'crawl' | 'output' | 'run' | 'acceptsAnyChange'> {
  scheduler: Scheduler;
  thinkers: ThinkerPool;
  /** Runs a command of the feature's part on the store's thread, and tells the listeners what it has changed. */
  command<Returned = void>(name: string, ...args: unknown[]): Promise<Returned>;
  /** Fetches and reads a stored page outside the crawl. Undefined where it might no longer be asked for. */
  readOutsideCrawl(request: QueuedRequest): Promise<Outcome | undefined>;
  /** What the features that are on have to say of a script's requests. */
  parts(): Pick<CrawlPart, 'guards' | 'scriptRefusal'>[];
}

/** What a feature does on the main thread. Each hook that answers with undefined leaves the matter to the engine. */
export interface CrawlPart {
  /** Takes a request to its outcome, by calling `next` as often as it needs. A priority request goes before the queue. */
  visit?(
    request: QueuedRequest,
    session: SiteSession,
    next: (hasPriority: boolean) => Promise<Outcome>,
  ): Promise<Outcome> | undefined;
  /** A response that it has already. */
  responseTo?(request: PageRequest): Fetched | undefined;
  /** Why a response is no page, by its status and headers. */
  screen?(response: FetchResponse): Refusal | undefined;
  /** What decides how it reads the site's pages. A change has them read again. */
  readingOptions?(site: Site, base: Base): unknown;
  /** Gives a page's task what its part on the thinkers needs. */
  prepare?(task: PageTask, site: Site, base: Base): void;
  /** In place of `ThinkerPool.think`. */
  think?(
    submission: Submission & { task: PageTask },
    session: SiteSession,
  ): Promise<ThinkerResult<ParseResult> | { failed: Result }> | undefined;
  /** Whether `scriptRefusal` has a say in the requests of the site's pages. */
  guards?(site: Site): boolean;
  /** Why a request of a page's script is not to be sent. */
  scriptRefusal?(request: ScriptRequest, site: Site, page: { url: string; site: Site }): string | undefined;
  pool?: ExtraPool;

  // The end of a run, in this order.
  /** Once every response is stored: why the run is to be rejected. */
  failure?(): Promise<string | undefined>;
  /** Takes back responses, before the account is taken. */
  review?(): Promise<void>;
  /** In place of the store's own sweep. Answers with why the run was rejected. */
  sweep?(policy: SweepPolicy): Promise<string | undefined>;
  /** What to do about the pages that are missing for a cause of its own. */
  advice?: Partial<Record<Cause, string>>;
  joinLimits?(limits: Counted[]): Counted[];
  /** Tells the user what is no gap, but worth knowing. */
  warn?(): Promise<void> | void;
  /** For a run that is accepted, before the plugins finish. */
  conclude?(): Promise<void>;
  summarise?(summary: Summary): void;
  /** It may be called more than once. */
  close?(): Promise<void>;
}

/** A feature that is on. */
export interface ActiveFeature {
  feature: Feature;
  plan: FeaturePlan;
}
