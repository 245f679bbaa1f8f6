import { Worker } from 'node:worker_threads';
import type { Log } from '../api/plugin.js';
import { threadFile } from '../model/packageFile.js';
import type { CrawlState, Interest } from '../model/rows.js';
import { MOST_HEAP_MB } from '../model/threads/heap.js';
import { Rpc } from '../model/threads/rpc.js';
import { Cookies } from '../spiders/sites/Cookies.js';
import type { Committed, CrawlWriter } from '../store/frontier/CrawlWriter.js';
import type { OpenedRun } from '../store/frontier/openRun.js';
import type { Scope } from '../store/frontier/Scope.js';
import type { StoreHost, StoreService, Write } from '../store/frontier/StoreService.js';
import type { StoreReads } from '../store/storage/Storage.js';
import type { ActiveFeature } from './Feature.js';

const HEAP = { maxYoungGenerationSizeMb: 12, maxOldGenerationSizeMb: MOST_HEAP_MB };
const NO_INTEREST: Interest = { states: [], discoveries: false };

/** The store's thread, as the main thread sees it. */
export class Store {
  /** The state that this process last committed or read. */
  state!: CrawlState;
  readonly cookies = new Cookies();
  readonly #worker = new Worker(threadFile('store'), {
    execArgv: [],
    resourceLimits: HEAP,
  });
  readonly #rpc = new Rpc<StoreService>(this.#worker);
  readonly service = this.#rpc.remote;
  readonly #reads = new Proxy({} as StoreReads, {
    get:
      (_, name): unknown =>
      (...args: unknown[]) =>
        this.service.read(name as keyof StoreReads, args),
  });
  #closing: Promise<void> | undefined;

  constructor() {
    this.#worker.on('error', (error) => this.#rpc.fail(error));
    this.#worker.on('exit', () => this.#rpc.fail(new Error('The store has been closed.')));
  }

  /** Serves the calls from the store's thread, which makes none before it is opened. */
  serve(scope: Scope, features: ActiveFeature[], log: Log): void {
    this.#rpc.serve({
      decide: async (...args) => scope.decide(...args),
      tell: async (name, message): Promise<void> =>
        features.find(({ feature }) => feature.name === name)?.plan.onStoreMessage?.(message as never),
      warn: (message): void => log.warn(message),
      ping: async (): Promise<void> => undefined,
      takeInCookies: (stored): Promise<void> => this.cookies.takeIn(stored),
      cookieChecksum: async (url): Promise<number> => this.cookies.checksumFor(url),
    } satisfies StoreHost);
  }

  async openRun(request: Parameters<StoreService['openRun']>[0]): Promise<OpenedRun> {
    const run = await this.service.openRun(request);
    this.state = run.state;
    return run;
  }

  /** One commit. */
  async write<Name extends Write>(
    name: Name,
    args: Parameters<CrawlWriter[Name]>,
    interest: Interest = NO_INTEREST,
  ): Promise<Committed> {
    const committed = await this.service.write(name, args, this.cookies.takeChanges(), interest);
    this.cookies.stored();
    this.state = committed.state;
    return committed;
  }

  read<T>(work: (store: StoreReads) => Promise<T>): Promise<T> {
    return work(this.#reads);
  }

  /** Takes in what other processes have committed. */
  async catchUp(): Promise<void> {
    this.state = await this.service.catchUp();
  }

  close(): Promise<void> {
    this.#closing ??= this.service
      .close()
      .catch(() => undefined)
      .finally(() => this.#worker.terminate());
    return this.#closing;
  }
}
