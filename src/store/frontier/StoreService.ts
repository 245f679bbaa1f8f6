import type { Settings } from '../../config/settings.js';
import { packRequest } from '../../model/QueuedRequest.js';
import type { CrawlState, Interest, Row } from '../../model/rows.js';
import type { Packed } from '../../model/threads/packed.js';
import { bodiesDirOf } from '../output/places.js';
import { chunksIn, type SpooledRecords } from '../output/RecordSpool.js';
import { type LastProcess, saveLastProcess } from '../storage/lastProcess.js';
import { openLocalStorage, openSharedStorage, removeLocalStore } from '../storage/openStorage.js';
import { saveMistake } from '../storage/pluginMistakes.js';
import type { Storage, StoreReads } from '../storage/Storage.js';
import { type Committed, CrawlWriter, type Jar } from './CrawlWriter.js';
import { type OpenedRun, openRun, type RunRequest, type Sharing } from './openRun.js';
import type { RemoteScope } from './ScopeCheck.js';
import type { StorePart, StorePartFactory } from './StorePart.js';

/** What the store's thread asks of the main thread. */
export interface StoreHost extends RemoteScope, Jar {
  /** Passes a message from a feature's store part to its plan. */
  tell(feature: string, message: unknown): Promise<void>;
  warn(message: string): unknown;
  ping(): Promise<void>;
}

export interface StoreRequest {
  settings: Settings['storage'];
  outDir: string;
  fresh: boolean;
  /** Whether other processes work on the same crawl. */
  isShared: boolean;
  /** The features that are on, each with its `setup`. */
  features: [name: string, setup: unknown][];
}

export type Write =
  'begin' | 'addStartingPoints' | 'retryTransientFailures' | 'record' | 'command' | 'sweep' | 'setPhase';

/** Drops the rows that no listener needs: copying a row to the main thread costs about as much as storing it. */
function ofInterest(committed: Committed, { states, discoveries }: Interest): Committed {
  // A listener may register further listeners when it hears of a site.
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

/** All that the main thread can ask of the store's thread. */
export class StoreService {
  #request!: StoreRequest;
  #storage!: Storage;
  #place!: string;
  #writer!: CrawlWriter;
  readonly #parts = new Map<string, StorePart>();
  #sharing: Sharing | undefined;

  constructor(
    private readonly host: StoreHost,
    private readonly loadPart: (feature: string) => Promise<StorePartFactory | undefined>,
  ) {}

  async open(request: StoreRequest): Promise<void> {
    const { settings, outDir, isShared, features } = request;
    const factories = await Promise.all(features.map(([name]) => this.loadPart(name)));
    const remote =
      settings.provider === 'postgres'
        ? await openSharedStorage(settings, outDir, isShared ? 'node' : 'alone', this.host)
        : undefined;
    if (request.fresh) removeLocalStore(outDir, this.host);
    this.#request = request;
    this.#storage = remote ?? openLocalStorage(settings, outDir);
    this.#place = remote?.place ?? outDir;
    features.forEach(([name, setup], index) => {
      const tell = (message: unknown): Promise<void> => this.#onMainThread(() => this.host.tell(name, message));
      const part = factories[index]?.({ setup: setup as never, storage: this.#storage, tell, ping: this.host.ping });
      if (part) this.#parts.set(name, part);
      this.#sharing ??= part?.sharing;
    });
  }

  async openRun(wanted: Omit<RunRequest, 'place' | 'sharing' | 'groupsOfRun'>): Promise<OpenedRun> {
    const groupsOfRun = [...this.#parts.values()].flatMap((part) => part.groupsOfRun ?? []);
    const request = { ...wanted, place: this.#place, sharing: this.#sharing, groupsOfRun };
    const run = await this.#storage.transact((transaction) => openRun(transaction, request));
    const main: RemoteScope & Jar = {
      decide: (...args) => this.#onMainThread(() => this.host.decide(...args)),
      takeInCookies: (stored) => this.#onMainThread(() => this.host.takeInCookies(stored)),
      cookieChecksum: (url) => this.#onMainThread(() => this.host.cookieChecksum(url)),
    };
    this.#writer = new CrawlWriter(
      this.#storage,
      run.state,
      main,
      main,
      bodiesDirOf(this.#request.outDir),
      this.#parts,
    );
    return run;
  }

  /** One of the writer's commits, which also stores the changed cookies. */
  async write(name: Write, args: unknown[], cookies: Map<string, string>, interest: Interest): Promise<Committed> {
    const commit = (): Promise<Committed> => {
      this.#writer.stageCookies(cookies);
      return Reflect.apply(this.#writer[name], this.#writer, args);
    };
    return ofInterest(await (this.#sharing?.persist(commit) ?? commit()), interest);
  }

  read(name: keyof StoreReads, args: unknown[]): Promise<unknown> {
    return this.#storage.read((store) => Reflect.apply(store[name], store, args));
  }

  /** For each site, its first queued requests past a position. */
  take(sites: [site: string, after: number][], limit: number): Promise<Packed[][]> {
    return this.#storage.read(async (store) => {
      const requests: Packed[][] = [];
      for (const [site, after] of sites) requests.push((await store.waitingAfter(site, after, limit)).map(packRequest));
      return requests;
    });
  }

  catchUp(): Promise<CrawlState> {
    return this.#sharing?.persist(() => this.#writer.catchUp()) ?? this.#writer.catchUp();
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

  /** One of a feature's `calls`. */
  async call(feature: string, name: string): Promise<unknown> {
    return this.#parts.get(feature)?.calls?.[name]();
  }

  async close(): Promise<void> {
    for (const part of this.#parts.values()) part.close?.();
    await this.#storage?.close();
  }

  #onMainThread<T>(call: () => Promise<T>): Promise<T> {
    return this.#sharing?.callMainThread(call) ?? call();
  }
}
