import type { Log, Print, Verbosity } from '../api/plugin.js';
import type { Settings } from '../config/settings.js';
import type { Sites } from '../config/sites/Sites.js';
import type { CrawlState } from '../model/rows.js';
import type { Coordinator } from '../spiders/sites/Coordinator.js';
import type { OpenedRun } from '../store/frontier/openRun.js';
import type { OutputFolder } from '../store/output/OutputFolder.js';
import type { StoredCrawl } from '../store/storage/StoredCrawl.js';
import type { Commons } from './Commons.js';
import type { EventDispatcher } from './events/EventDispatcher.js';
import type { ActiveFeature } from './Feature.js';
import type { PageSink } from './PageSink.js';
import type { LoadedPlugin } from './plugins/loadPlugins.js';
import type { MistakeLog } from './plugins/MistakeLog.js';
import type { Problems } from './plugins/Problems.js';
import type { Secrets } from './Secrets.js';
import type { StartingPoints } from './StartingPoints.js';
import type { Store } from './Store.js';

/** All that one crawl works with. Two crawls in one process share none of it but `commons`. */
export interface SpiderContext {
  readonly settings: Settings;
  readonly starts: StartingPoints;
  /** Whether private addresses are refused. */
  readonly publicOnly: boolean;
  readonly features: ActiveFeature[];
  /** Whether the user has said to take this refresh as it is. */
  readonly acceptsAnyChange: boolean;
  readonly sites: Sites;
  readonly plugins: LoadedPlugin[];
  readonly fingerprints: CrawlState['fingerprints'];
  readonly dispatcher: EventDispatcher;
  readonly output: OutputFolder;
  readonly secrets: Secrets;
  readonly store: Store;
  readonly crawl: StoredCrawl;
  readonly coordinator: Coordinator;
  readonly sink: PageSink | undefined;
  readonly commons: Commons | undefined;
  readonly run: OpenedRun;
  readonly log: Log;
  readonly print: Print;
  readonly verbosity: Verbosity;
  /** Checks that failed, and what went wrong. */
  readonly failures: Problems;
  readonly errors: Problems;
  readonly mistakes: MistakeLog;
  close(): Promise<void>;
}
