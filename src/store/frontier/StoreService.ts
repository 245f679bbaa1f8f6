import type { Settings } from '../../config/settings.js';
import { FinisherLease } from '../../features/cluster/FinisherLease.js';
import { ImpatientCaller } from '../../features/cluster/ImpatientCaller.js';
import type { PlaceLearner } from '../../features/lists/ListedPlaces.js';
import { type Job, jobOf } from '../../model/Job.js';
import type { CrawlState, Interest, Row } from '../../model/rows.js';
import { bodiesDirOf } from '../output/places.js';
import { chunksIn, type SpooledRecords } from '../output/RecordSpool.js';
import { type LastProcess, saveLastProcess } from '../storage/lastProcess.js';
import { openLocalStorage, openSharedStorage, removeLocalStore } from '../storage/openStorage.js';
import { saveMistake } from '../storage/pluginMistakes.js';
import type { PostgresStorage } from '../storage/postgres/PostgresStorage.js';
import type { Storage, StoreReads } from '../storage/Storage.js';
import { type Committed, CrawlWriter, type Jar } from './CrawlWriter.js';
import { type OpenedRun, openRun, type RunRequest } from './openRun.js';
import type { RemoteScope } from './ScopeCheck.js';

/** What the store's thread asks of the main thread. */
export interface StoreHost extends RemoteScope, PlaceLearner, Jar {
  warn(message: string): unknown;
  ping(): Promise<void>;
}

export interface StoreRequest {
  settings: Settings['storage'];
  outDir: string;
  fresh: boolean;
  /** Set for a node of a cluster. */
  cluster: { refresh: boolean } | null;
}

export type Write =
  'begin' | 'addListed' | 'retryTransientFailures' | 'record' | 'findWalls' | 'sweep' | 'foldTwins' | 'setPhase';

/** Copying a row to the main thread costs about as much as storing it. */
function ofInterest(committed: Committed, { states, discoveries }: Interest): Committed {
  // A listener may add others when it hears of a site.
  if (committed.newSites.length > 0) return committed;
  const isHeard = ({ state, notes: { copy } }: Row): boolean =>
    states.includes(state) || copy?.malformed !== undefined || copy?.malformedBase !== undefined;
  const { visited, refused, discovered } = committed;
  return {
    ...committed,
    visited: visited.filter(isHeard),
    refused: refused.filter(isHeard),
    discovered: discoveries ? discovered : [],
  };
}

function impatientHost(host: StoreHost, caller: ImpatientCaller): RemoteScope & PlaceLearner & Jar {
  return {
    decide: (...args) => caller.call(() => host.decide(...args)),
    learnPlaces: (keys) => caller.call(() => host.learnPlaces(keys)),
    takeInCookies: (stored) => caller.call(() => host.takeInCookies(stored)),
    cookieChecksum: (url) => caller.call(() => host.cookieChecksum(url)),
  };
}

/** All that the main thread can ask of the store's. */
export class StoreService {
  #request!: StoreRequest;
  #storage!: Storage;
  #shared: PostgresStorage | undefined;
  #writer!: CrawlWriter;
  /** Only on a node of a cluster. */
  #caller: ImpatientCaller | undefined;
  #lease: FinisherLease | undefined;

  constructor(private readonly host: StoreHost) {}

  /** With PostgreSQL, resolves to the name under which this process commits. */
  async open(request: StoreRequest): Promise<string | undefined> {
    const { settings, outDir, cluster } = request;
    if (settings.provider === 'postgres') {
      this.#shared = await openSharedStorage(settings, outDir, cluster ? 'node' : 'alone', this.host);
    }
    if (request.fresh) removeLocalStore(outDir, this.host);
    this.#request = request;
    this.#storage = this.#shared ?? openLocalStorage(settings, outDir);
    return this.#shared?.process;
  }

  async openRun(wanted: Omit<RunRequest, 'place' | 'cluster'>): Promise<OpenedRun> {
    const { outDir, cluster } = this.#request;
    const shared = this.#shared;
    const node = cluster && shared ? { ...cluster, othersAtWork: () => shared.othersAtWork() } : null;
    const request = { ...wanted, place: shared?.place ?? outDir, cluster: node };
    const run = await this.#storage.transact((transaction) => openRun(transaction, request));
    this.#caller = cluster ? new ImpatientCaller(this.host.ping) : undefined;
    const host = this.#caller ? impatientHost(this.host, this.#caller) : this.host;
    this.#writer = new CrawlWriter(this.#storage, run.state, host, host, bodiesDirOf(outDir));
    return run;
  }

  /** One of the writer's commits, which also stores the changed cookies. */
  async write(name: Write, args: unknown[], cookies: Map<string, string>, interest: Interest): Promise<Committed> {
    const commit = (): Promise<Committed> => {
      this.#writer.stageCookies(cookies);
      return Reflect.apply(this.#writer[name], this.#writer, args);
    };
    return ofInterest(await (this.#caller?.persist(commit) ?? commit()), interest);
  }

  read(name: keyof StoreReads, args: unknown[]): Promise<unknown> {
    return this.#storage.read((store) => Reflect.apply(store[name], store, args));
  }

  /** For each site, its first waiting jobs past a position. */
  take(sites: [site: string, after: number][], limit: number): Promise<Job[][]> {
    return this.#storage.read(async (store) => {
      const jobs: Job[][] = [];
      for (const [site, after] of sites) jobs.push((await store.waitingAfter(site, after, limit)).map(jobOf));
      return jobs;
    });
  }

  catchUp(): Promise<CrawlState> {
    return this.#caller?.persist(() => this.#writer.catchUp()) ?? this.#writer.catchUp();
  }

  replaceResults(plugin: string, results: SpooledRecords): Promise<void> {
    return this.#storage.transact((transaction) => transaction.replaceResults(plugin, chunksIn(results)));
  }

  saveLastProcess(values: Required<LastProcess>): Promise<void> {
    return saveLastProcess(this.#storage, values);
  }

  saveMistake(message: string, page?: string): Promise<void> {
    return saveMistake(this.#storage, message, page);
  }

  /** Shows the other nodes that this one is alive. */
  heartbeat(): Promise<void> {
    return this.#storage.transact(async () => undefined);
  }

  /** Call once this node has claimed the end-of-crawl work. */
  holdLease(): void {
    this.#lease = new FinisherLease(this.#shared as PostgresStorage, this.#request.settings.leaseMs);
  }

  async confirmLease(): Promise<void> {
    await this.#lease?.confirm();
  }

  releaseLease(): void {
    this.#lease?.release();
    this.#lease = undefined;
  }

  async close(): Promise<void> {
    this.releaseLease();
    await this.#storage?.close();
  }
}
