import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Admission } from '../scope/Admission.js';
import { baseAt } from '../scope/base.js';
import type { Cookies } from '../spiders/Cookies.js';
import type { CrawlState, Row } from '../storage/rows.js';
import type { RecordLines, Storage, StoreReads } from '../storage/Storage.js';
import { IS_BASE } from '../storage/ways.js';
import { applyVisit } from './applyVisit.js';
import { Intake, type Reach } from './Intake.js';
import { Judge } from './Judge.js';
import { Ledger } from './Ledger.js';
import { checkForLoop } from './redirectLoops.js';
import { SeenCache } from './SeenCache.js';
import { queueSetbacks } from './setbacks.js';
import { sweep } from './sweep.js';
import type { Visit } from './Visit.js';

/** What one commit changed. */
export interface Committed {
  /** The visits that counted, each with its row as it now stands. */
  visited: { row: Row; visit: Visit }[];
  discovered: Row[];
  refused: Row[];
  newSites: Row[];
  /** The tickets given out, by site. */
  queued: Map<string, number[]>;
}

interface Desk {
  ledger: Ledger;
  judge: Judge;
  intake: Intake;
  visited: Committed['visited'];
}

/** Makes every change to a run's rows, each in one transaction. */
export class Bookkeeper {
  readonly #seen = new SeenCache();

  constructor(
    private readonly storage: Storage,
    /** As last committed or seen. */
    public state: CrawlState,
    private readonly admission: Admission,
    private readonly cookies: Cookies,
    private readonly bodiesDir: string,
  ) {}

  /** Adds starting points. Doing so twice changes nothing. If the rules have changed, they decide again first. */
  begin(seeds: [url: string, reach: Reach][], fingerprints: CrawlState['fingerprints']): Promise<Committed> {
    return this.#commit(async (desk) => {
      const { state } = desk.ledger;
      if (state.fingerprints.scope !== fingerprints.scope) await decideAgain(desk);
      state.fingerprints = fingerprints;
      for (const [url, reach] of seeds) desk.intake.offer(url, { ...reach });
      await desk.intake.settle();
    });
  }

  /** Queues again what an earlier process gave up on for a cause that may have passed. */
  async retrySetbacks(): Promise<void> {
    const { FETCH_ERROR, FETCH_FORBIDDEN } = this.state.tally.states;
    if (FETCH_ERROR || FETCH_FORBIDDEN) await this.#commit(({ ledger }) => queueSetbacks(ledger));
  }

  /** Stores pages together with their links and records. */
  record(visits: Visit[]): Promise<Committed> {
    return this.#commit(async (desk) => {
      const { ledger, intake, visited } = desk;
      const baseBefore = ledger.state.base;
      const outdated: number[] = [];
      const records: [number, ...RecordLines][] = [];
      await ledger.loadIds(visits.map(({ row }) => row.id));
      for (const visit of visits) {
        const row = ledger.byId(visit.row.id);
        // Another node was quicker, or the row has been queued again to be read differently.
        if (!row || row.ticket !== visit.row.ticket) continue;
        if (applyVisit(ledger, row, visit)) outdated.push(row.id);
        visited.push({ row, visit });
        for (const lines of visit.thought?.records ?? []) records.push([row.id, ...lines]);
        if (visit.thought) intake.addLinks(row, visit.thought.links, visit.copy !== undefined);
        else if (row.redirectTo !== null || typeof visit.result === 'string') intake.spread(row);
        if (row.ways & IS_BASE && row.redirectTo?.match(/^https?:/)) {
          ledger.state.base = baseAt(row.redirectTo, ledger.state.local, ledger.state.base);
        }
      }
      if (outdated.length > 0) await ledger.transaction.removeContents(outdated);
      if (records.length > 0) await ledger.transaction.insertRecords(records);
      await intake.settle();
      for (const { row } of visited) {
        if (row.redirectTo !== null) await checkForLoop(ledger, row, (url) => this.cookies.checksumFor(url));
      }
      if (ledger.state.base !== baseBefore) await decideAgain(desk);
    });
  }

  /** Settles what a refresh has not reached. */
  async sweep(): Promise<void> {
    await this.#commit(({ ledger }) => sweep(ledger));
  }

  async setPhase(phase: CrawlState['phase']): Promise<void> {
    await this.#commit(async ({ ledger }) => {
      ledger.state.phase = phase;
    });
  }

  /** Takes in what other processes have committed. */
  async catchUp(): Promise<void> {
    this.state = await this.storage.read(async (store) => {
      const state = await this.#storedState(store);
      await this.cookies.takeIn(store, state);
      return state;
    });
  }

  async #storedState(store: StoreReads): Promise<CrawlState> {
    const state = await store.state();
    if (state?.run !== this.state.run) throw new Error('Another process has started this crawl over.');
    return state;
  }

  async #commit(work: (desk: Desk) => Promise<void>): Promise<Committed> {
    const cookieChanges = this.cookies.takeChanges();
    const { ledger, judge, intake, visited } = await this.storage.transact(async (transaction) => {
      const ledger = new Ledger(transaction, await this.#storedState(transaction));
      const judge = new Judge(ledger, this.admission);
      const desk: Desk = { ledger, judge, intake: new Intake(ledger, judge, this.#seen), visited: [] };
      await this.cookies.exchange(transaction, ledger.state, cookieChanges);
      await work(desk);
      await ledger.save();
      await transaction.saveState(ledger.state);
      return desk;
    });
    this.state = ledger.state;
    this.cookies.committed(ledger.state);
    intake.remember();
    for (const file of ledger.unusedBodies) rmSync(join(this.bodiesDir, file), { force: true });
    return {
      visited,
      discovered: intake.discovered,
      refused: [...judge.refused].filter(({ grant }) => grant === 'none'),
      newSites: judge.newSites,
      queued: ledger.queued,
    };
  }
}

/** Puts what was left out, and what still waits, before the rules again. */
async function decideAgain({ ledger, judge }: Desk): Promise<void> {
  for await (const batch of ledger.allRows()) {
    const rows = batch.filter(
      (row) => row.run === ledger.state.run && (row.ticket !== null || /^FETCH_(IGNORED|FORBIDDEN)$/.test(row.state)),
    );
    await judge.prepare(rows);
    for (const row of rows) {
      const { grant, ticket } = row;
      if (judge.decide(row, true) && (ticket === null || row.grant !== grant)) ledger.queue(row);
    }
  }
}
