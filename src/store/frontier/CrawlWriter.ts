import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { unpackVisit } from '../../model/packedVisits.js';
import type { ChangedRows, CrawlState } from '../../model/rows.js';
import { isDrained } from '../../model/runState.js';
import type { Packed } from '../../model/threads/packed.js';
import type { Storage, StoreReads } from '../storage/Storage.js';
import type { RowTest } from './behind.js';
import { decideHeldBack } from './heldBack.js';
import { type Inlink, LinkFollower } from './LinkFollower.js';
import { offerLinks, storeVisits } from './recordVisits.js';
import { checkForLoop } from './redirectLoops.js';
import { type RemoteScope, ScopeCheck } from './ScopeCheck.js';
import { SeenCache } from './SeenCache.js';
import { SlicedLinkFollower } from './SlicedLinkFollower.js';
import { StoredCookies } from './StoredCookies.js';
import type { Commit, StorePart } from './StorePart.js';
import { dropUnreached, findUnreached, type SweepPolicy } from './sweep.js';
import { awaitsLastTry, queueLastTries, queueTransientFailures } from './tryAgain.js';
import { UnitOfWork } from './UnitOfWork.js';

/** What one commit changed. */
export interface Committed extends ChangedRows {
  state: CrawlState;
  /** The queue positions given out, by site. */
  queued: Map<string, number[]>;
  /** What a feature's command returned. */
  returned?: unknown;
}

/** The cookie jar, on the main thread. */
export interface Jar {
  takeInCookies(stored: Map<string, string>): Promise<void>;
  cookieChecksum(url: string): Promise<number>;
}

interface Work extends Commit {
  follower: LinkFollower;
  slicedFollower: SlicedLinkFollower;
}

/** Makes every change to a run's rows, each in one transaction. */
export class CrawlWriter {
  readonly #seen = new SeenCache();

  readonly #cookies = new StoredCookies();
  readonly #parts: StorePart[];
  #cookieChanges = new Map<string, string>();

  constructor(
    private readonly storage: Storage,
    /** The state that this process last committed or read. */
    public state: CrawlState,
    private readonly scope: RemoteScope,
    private readonly jar: Jar,
    private readonly bodiesDir: string,
    /** The features' parts, by feature name. */
    private readonly partsByName: Map<string, StorePart>,
  ) {
    this.#parts = [...partsByName.values()];
  }

  /** Holds changed cookies for the next commit to store. */
  stageCookies(changes: Map<string, string>): void {
    for (const [name, json] of changes) this.#cookieChanges.set(name, json);
  }

  /** Adds starting points. Doing so twice changes nothing. If the rules have changed, they decide again first. */
  begin(seeds: [url: string, inlink: Inlink][], fingerprints: CrawlState['fingerprints']): Promise<Committed> {
    return this.#commit(async (parts) => {
      const { state } = parts.unit;
      if (state.fingerprints.scope !== fingerprints.scope) await decideAgain(parts);
      state.fingerprints = fingerprints;
      for (const [url, inlink] of seeds) parts.follower.offer(url, { ...inlink });
      await parts.follower.settle();
    });
  }

  /** Adds a batch of starting points, after which `stored` are stored in all. Another process may have been quicker. */
  addStartingPoints(seeds: [url: string, inlink: Inlink][], stored: number): Promise<Committed> {
    return this.#commit(async ({ unit: { state }, follower }) => {
      if (!state.list || state.list.stored >= stored) return;
      for (const [url, inlink] of seeds) follower.offer(url, { ...inlink });
      await follower.settle();
      state.list.stored = stored;
    });
  }

  /** Queues again the requests that an earlier process gave up on for a transient cause. */
  retryTransientFailures(): Promise<Committed> {
    return this.#commit(({ unit }) => queueTransientFailures(unit));
  }

  /** Stores pages together with their links and records. */
  async record(packed: Packed[]): Promise<Committed> {
    const committed = await this.#commit(async (parts) => {
      const { unit, follower, slicedFollower, visited } = parts;
      const baseBefore = unit.state.base;
      const visits = await storeVisits(unit, packed.map(unpackVisit));
      visits.forEach((pair) => void visited.push(pair[0]));
      for (const part of this.#parts) await part.visited?.(parts, visits);
      await offerLinks(unit, visits, follower, slicedFollower);

      await follower.settle();
      for (const row of visited.filter(({ redirectTo }) => redirectTo !== null)) {
        const failed = await checkForLoop(unit, row, (url) => this.jar.cookieChecksum(url));
        if (failed && !visited.includes(failed)) visited.push(failed);
      }
      await slicedFollower.settle();
      if (unit.state.base !== baseBefore) await decideAgain(parts);
    }, true);
    return { ...committed, visited: committed.visited.filter((row) => row.position === null && !awaitsLastTry(row)) };
  }

  /** Runs a command of a feature. */
  command(feature: string, name: string, args: unknown[]): Promise<Committed> {
    const command = this.partsByName.get(feature)?.commands?.[name] as Required<StorePart>['commands'][string];
    return this.#commit((commit) => command(commit, ...(args as never[])));
  }

  /** Settles what a refresh has not reached. */
  sweep(policy: SweepPolicy): Promise<Committed> {
    return this.#commit(async (commit) => {
      const unreached = await findUnreached(commit, policy);
      if (unreached) await dropUnreached(commit.unit, policy, unreached);
    });
  }

  setPhase(phase: CrawlState['phase']): Promise<Committed> {
    return this.#commit(async ({ unit }) => {
      unit.state.phase = phase;
    });
  }

  /** Takes in what other processes have committed. */
  async catchUp(): Promise<CrawlState> {
    this.state = await this.storage.read((store) => this.#storedState(store));
    this.#cookies.seen(this.state);
    return this.state;
  }

  /** Reads the state, and passes the cookies that other processes have stored on to the jar. */
  async #storedState(store: StoreReads): Promise<CrawlState> {
    const state = await store.state();
    if (state?.run !== this.state.run) throw new Error('Another process has started this crawl over.');
    for (const part of this.#parts) await part.catchUp?.(store, state);
    const cookies = await this.#cookies.changes(store, state);
    if (cookies.size > 0) await this.jar.takeInCookies(cookies);
    return state;
  }

  /** A commit with `mayDrain` queues the last tries if it leaves the queue empty. */
  async #commit(work: (parts: Work) => Promise<unknown>, mayDrain: boolean = false): Promise<Committed> {
    const cookieChanges = this.#cookieChanges;
    this.#cookieChanges = new Map();
    const [parts, returned] = await this.storage.transact(async (transaction) => {
      const parts = this.#workOn(new UnitOfWork(transaction, await this.#storedState(transaction)));
      const { unit } = parts;
      await this.#cookies.save(transaction, unit.state, cookieChanges);
      const returned = await work(parts);
      for (const part of this.#parts) await part.settle?.(parts);
      await decideHeldBack(unit, parts.scopeCheck);
      await unit.save();
      if (mayDrain && isDrained(unit.state)) {
        for (const part of this.#parts) await part.drained?.(parts);
        await queueLastTries(unit);
        await unit.save();
      }
      await transaction.saveState(unit.state);
      return [parts, returned] as const;
    });
    const { unit, scopeCheck, follower, slicedFollower, visited, afterwards } = parts;
    this.state = unit.state;
    this.#cookies.seen(unit.state);
    follower.remember();
    for (const action of afterwards) action();
    for (const file of unit.unusedBodies) rmSync(join(this.bodiesDir, file), { force: true });
    return {
      state: unit.state,
      visited,
      returned,
      discovered: follower.discovered,
      refused: [...scopeCheck.refused].filter(({ grant }) => grant === 'none'),
      newSites: [...scopeCheck.newSites, ...slicedFollower.newSites],
      changedIds: slicedFollower.changedIds,
      queued: unit.queued,
    };
  }

  #workOn(unit: UnitOfWork): Work {
    const newScopeCheck = (): ScopeCheck => new ScopeCheck(unit, this.scope, this.#parts);
    const scopeCheck = newScopeCheck();
    const givenUp = async (): Promise<RowTest[]> => {
      const tests: (RowTest | undefined)[] = [];
      for (const part of this.#parts) tests.push(await part.givenUp?.(unit));
      return tests.filter((test) => test !== undefined);
    };
    const follower = new LinkFollower(unit, scopeCheck, this.#seen);
    const slicedFollower = new SlicedLinkFollower(unit, newScopeCheck, this.#seen);
    return { unit, scopeCheck, follower, slicedFollower, visited: [], afterwards: [], givenUp };
  }
}

/** Asks for a new scope decision on the rows that were left out or are still queued. */
async function decideAgain({ unit, scopeCheck }: Commit): Promise<void> {
  for await (const batch of unit.allRows()) {
    const rows = batch.filter(
      (row) => row.run === unit.state.run && (row.position !== null || /^FETCH_(IGNORED|FORBIDDEN)$/.test(row.state)),
    );
    const grants = new Map(rows.map((row) => [row, row.position === null ? undefined : row.grant]));
    for (const row of await scopeCheck.decide(rows, true)) if (row.grant !== grants.get(row)) unit.queue(row);
  }
}
