import { availableParallelism } from 'node:os';
import type { Piscina } from 'piscina';
import { messageOf } from '../api/errors.js';
import type { Log } from '../api/plugin.js';
import type { Components } from '../config/components/Components.js';
import type { Settings } from '../config/settings.js';
import { type Site, Sites } from '../config/sites/Sites.js';
import { Fetcher } from '../spiders/Fetcher.js';
import type { SpiderSetup } from '../spiders/protocol.js';
import { openSpiderThreads } from '../spiders/SpiderPool.js';
import { RobotsFiles } from '../spiders/sites/RobotsFiles.js';
import { SitePaces } from '../spiders/sites/SitePaces.js';
import { TemporaryFolder } from '../store/output/TemporaryFolder.js';
import { SharedThinkers } from '../thinkers/SharedThinkers.js';
import { MOST_DEFAULT_THINKERS } from '../thinkers/ThinkerPool.js';

const SPIDER_IDLE_MS = 30_000;
const CRAWLS_PER_SPIDER = 1024;
const NO_BASE = { url: '', sites: [] };

interface Closable {
  close(): Promise<unknown>;
}

/** What the crawls and single pages of one process share: threads, connections, each site's pace, and the browser. */
export class Commons {
  /** A site's settings as they are for every caller. */
  readonly siteFor: (origin: string) => Site;
  readonly paces: SitePaces;
  readonly robotsFiles = new RobotsFiles();
  readonly thinkers: SharedThinkers;
  readonly #temporary = new TemporaryFolder();
  readonly tempDir = this.#temporary.path;
  readonly #kept = new Map<string, Closable>();
  #spiders: Piscina | undefined;

  /** `isBrief` says that the process is to read a few pages and end, so that starting up is most of its work. */
  constructor(
    private readonly settings: Settings,
    components: Components,
    readonly log: Log,
    readonly isBrief: boolean,
  ) {
    const roles = { hasUserInUrl: false, roleOf: () => ({ baseSite: true, typed: false, auth: null }) };
    const sites = new Sites(settings, components, { url: '', auth: null, mount: null }, roles);
    this.siteFor = (origin): Site => sites.get(origin, NO_BASE);
    this.paces = new SitePaces(this.siteFor);
    const count = settings.thinkers.count ?? Math.min(MOST_DEFAULT_THINKERS, availableParallelism());
    this.thinkers = new SharedThinkers(count, (message) => log.warn(message));
  }

  get spiders(): Piscina {
    this.#spiders ??= openSpiderThreads({
      minThreads: 0,
      maxThreads: this.settings.spiders.workers,
      concurrentTasksPerWorker: CRAWLS_PER_SPIDER,
      idleTimeout: SPIDER_IDLE_MS,
    }).on('error', (error) => this.log.warn(`A spider failed: ${messageOf(error)}`));
    return this.#spiders;
  }

  /** For single pages, on this thread. */
  fetcherFor(setup: Omit<SpiderSetup, 'tempDir'>): Fetcher {
    const { tempDir, isBrief } = this;
    return this.keep(`fetcher ${JSON.stringify(setup)}`, () => new Fetcher({ ...setup, tempDir, isBrief }));
  }

  /** Makes something once, such as a feature's browser, and closes it at the end. */
  keep<T extends Closable>(name: string, make: () => T): T {
    if (!this.#kept.has(name)) this.#kept.set(name, make());
    return this.#kept.get(name) as T;
  }

  async close(): Promise<void> {
    const kept = [...this.#kept.values()].map((one) => one.close());
    await Promise.all([...kept, this.thinkers.close(), this.#spiders?.destroy()]);
    this.#temporary.remove();
  }
}
