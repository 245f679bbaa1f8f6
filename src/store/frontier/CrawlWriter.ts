import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { findWalls } from '../../features/blockPages/findWalls.js';
import { foldTwins } from '../../features/duplicates/foldTwins.js';
import { TwinSurvey } from '../../features/duplicates/TwinSurvey.js';
import { ListedPlaces, type PlaceLearner, settlePlaces } from '../../features/lists/ListedPlaces.js';
import { waits } from '../../features/traps/reasons.js';
import { type Lessons, TrapCheck } from '../../features/traps/TrapCheck.js';
import { takeHeldBack } from '../../features/traps/waitingVariants.js';
import type { Job } from '../../model/Job.js';
import type { ChangedRows, CrawlState, Row } from '../../model/rows.js';
import type { Storage, StoreReads } from '../storage/Storage.js';
import { LinkFollower, type Reach } from './LinkFollower.js';
import { LongLists } from './LongLists.js';
import { type Entry, offerLinks, storeVisits } from './recordVisits.js';
import { checkForLoop } from './redirectLoops.js';
import { type RemoteScope, ScopeCheck } from './ScopeCheck.js';
import { SeenCache } from './SeenCache.js';
import { StoredCookies } from './StoredCookies.js';
import { type SweepPolicy, sweep } from './sweep.js';
import { awaitsLastTry, queueLastTries, queuePassingFailures } from './tryAgain.js';
import { UnitOfWork } from './UnitOfWork.js';

/** What one commit changed. */
export interface Committed extends ChangedRows {
  state: CrawlState;
  /** The positions given out, by site. */
  queued: Map<string, number[]>;
  /** After a sweep that has changed nothing: the pages to ask for first. */
  inDoubt: Job[];
}

/** Whether walls are looked for, and whether they are asked for once more. */
export interface WallPolicy {
  judges: boolean;
  retries: boolean;
}

/** The cookie jar, on the main thread. */
export interface Jar {
  takeInCookies(stored: Map<string, string>): Promise<void>;
  cookieChecksum(url: string): Promise<number>;
}

interface Parts {
  unit: UnitOfWork;
  scopeCheck: ScopeCheck;
  follower: LinkFollower;
  longLists: LongLists;
  visited: Row[];
  lessons?: Lessons;
  inDoubt: Job[];
}

/** Makes every change to a run's rows, each in one transaction. */
export class CrawlWriter {
  readonly #seen = new SeenCache();
  readonly #traps = new TrapCheck();
  readonly #twins = new TwinSurvey();
  readonly #cookies = new StoredCookies();
  readonly #places: ListedPlaces;
  #cookieChanges = new Map<string, string>();

  constructor(
    private readonly storage: Storage,
    /** As last committed or seen. */
    public state: CrawlState,
    private readonly scope: RemoteScope & PlaceLearner,
    private readonly jar: Jar,
    private readonly bodiesDir: string,
  ) {
    this.#places = new ListedPlaces(scope);
  }

  /** The next commit stores them. */
  stageCookies(changes: Map<string, string>): void {
    for (const [name, json] of changes) this.#cookieChanges.set(name, json);
  }

  /** Adds starting points. Doing so twice changes nothing. If the rules have changed, they decide again first. */
  begin(seeds: [url: string, reach: Reach][], fingerprints: CrawlState['fingerprints']): Promise<Committed> {
    return this.#commit(async (parts) => {
      const { state } = parts.unit;
      if (state.fingerprints.scope !== fingerprints.scope) await decideAgain(parts);
      state.fingerprints = fingerprints;
      for (const [url, reach] of seeds) parts.follower.offer(url, { ...reach });
      await parts.follower.settle();
    });
  }

  /** Adds the list's next URLs, with which `stored` of them are stored. Another node may have been quicker. */
  addListed(seeds: [url: string, reach: Reach][], stored: number): Promise<Committed> {
    return this.#commit(async ({ unit: { state }, follower }) => {
      if (!state.list || state.list.stored >= stored) return;
      for (const [url, reach] of seeds) follower.offer(url, { ...reach });
      await follower.settle();
      state.list.stored = stored;
    });
  }

  /** Queues again what an earlier process gave up on for a cause that may have passed. */
  retryTransientFailures(): Promise<Committed> {
    const { FETCH_ERROR, FETCH_FORBIDDEN } = this.state.tally.states;
    return this.#commit(async ({ unit }) => (FETCH_ERROR || FETCH_FORBIDDEN ? queuePassingFailures(unit) : undefined));
  }

  /** Stores pages together with their links and records. */
  record(entries: Entry[], walls: WallPolicy): Promise<Committed> {
    return this.#commit(async (parts) => {
      const { unit, follower, longLists, visited } = parts;
      const baseBefore = unit.state.base;
      const visits = await storeVisits(unit, entries);
      for (const [row] of visits) visited.push(row);
      // What a page yields, and where a listed URL has led, both bear on the links that are followed next.
      parts.lessons = await this.#traps.learn(unit, visits);
      await offerLinks(unit, visits, follower, longLists);
      await this.#places.note(unit, visited);
      await follower.settle();
      for (const row of visited.filter(({ redirectTo }) => redirectTo !== null)) {
        const failed = await checkForLoop(unit, row, (url) => this.jar.cookieChecksum(url));
        if (failed && !visited.includes(failed)) visited.push(failed);
      }
      await longLists.settle();
      if (unit.state.base !== baseBefore) await decideAgain(parts);
    }, walls);
  }

  findWalls(): Promise<Committed> {
    return this.#commit(async ({ unit, visited }) => {
      for await (const rows of unit.rowsWith(await findWalls(unit))) visited.push(...rows);
    });
  }

  /** Settles what a refresh has not reached. */
  sweep(policy: SweepPolicy): Promise<Committed> {
    return this.#commit(async ({ unit, inDoubt }) => void inDoubt.push(...(await sweep(unit, policy))));
  }

  foldTwins(): Promise<Committed> {
    return this.#commit(({ unit }) => foldTwins(unit, this.#twins));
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

  /** Also passes on the cookies that others have stored. */
  async #storedState(store: StoreReads): Promise<CrawlState> {
    const state = await store.state();
    if (state?.run !== this.state.run) throw new Error('Another process has started this crawl over.');
    await this.#places.catchUp(store, state);
    const cookies = await this.#cookies.news(store, state);
    if (cookies.size > 0) await this.jar.takeInCookies(cookies);
    return state;
  }

  /** With `walls`, the commit may be the last of the crawling, and then queues the last tries. */
  async #commit(work: (parts: Parts) => Promise<void>, walls?: WallPolicy): Promise<Committed> {
    const cookieChanges = this.#cookieChanges;
    this.#cookieChanges = new Map();
    const { unit, scopeCheck, follower, longLists, visited, lessons, inDoubt } = await this.storage.transact(
      async (transaction) => {
        const unit = new UnitOfWork(transaction, await this.#storedState(transaction));
        const newScopeCheck = (): ScopeCheck => new ScopeCheck(unit, this.scope, this.#traps);
        const scopeCheck = newScopeCheck();
        const follower = new LinkFollower(unit, scopeCheck, this.#seen);
        const longLists = new LongLists(unit, newScopeCheck, this.#seen);
        const parts: Parts = { unit, scopeCheck, follower, longLists, visited: [], inDoubt: [] };
        await this.#cookies.save(transaction, unit.state, cookieChanges);
        await work(parts);
        await settlePlaces(unit, scopeCheck);
        await decideHeldBack(parts);
        await unit.save();
        if (walls && isDrained(unit.state)) await tryAgain(parts, walls);
        await transaction.saveState(unit.state);
        return parts;
      },
    );
    this.state = unit.state;
    this.#cookies.seen(unit.state);
    follower.remember();
    if (lessons) this.#traps.remember(lessons);
    // The end of a refresh may take an answer back.
    if (unit.state.run === 1) this.#twins.note(visited);
    for (const file of unit.unusedBodies) rmSync(join(this.bodiesDir, file), { force: true });
    return {
      state: unit.state,
      visited: walls
        ? visited.filter((row) => row.cause === 'wall' || (row.position === null && !awaitsLastTry(row)))
        : visited,
      inDoubt,
      discovered: follower.discovered,
      refused: [...scopeCheck.refused].filter(({ grant }) => grant === 'none'),
      newSites: [...scopeCheck.newSites, ...longLists.newSites],
      changedIds: longLists.changedIds,
      queued: unit.queued,
    };
  }
}

function isDrained({ tally, list }: CrawlState): boolean {
  return !tally.states.DISCOVERED && list?.stored === list?.count;
}

async function tryAgain({ unit }: Parts, { judges, retries }: WallPolicy): Promise<void> {
  const { FETCH_ERROR, FETCH_FORBIDDEN } = unit.state.tally.states;
  const walls = judges && retries ? await findWalls(unit) : [];
  if (FETCH_ERROR || FETCH_FORBIDDEN || walls.length > 0) await queueLastTries(unit, retries);
  await unit.save();
}

async function decideHeldBack({ unit, scopeCheck }: Parts): Promise<void> {
  for await (const batch of unit.rowsWith(await takeHeldBack(unit))) {
    const rows = batch.filter(({ reason }) => waits(reason));
    for (const row of await scopeCheck.decide(rows, true)) unit.queue(row);
  }
}

/** Puts what was left out, and what still waits, before the rules again. */
async function decideAgain({ unit, scopeCheck }: Parts): Promise<void> {
  for await (const batch of unit.allRows()) {
    const rows = batch.filter(
      (row) => row.run === unit.state.run && (row.position !== null || /^FETCH_(IGNORED|FORBIDDEN)$/.test(row.state)),
    );
    const grants = new Map(rows.map((row) => [row, row.position === null ? undefined : row.grant]));
    for (const row of await scopeCheck.decide(rows, true)) if (row.grant !== grants.get(row)) unit.queue(row);
  }
}
