import type { CrawlState, Row } from '../../model/rows.js';
import type { Visit } from '../../model/Visit.js';
import type { Storage, StoreReads } from '../storage/Storage.js';
import type { RowTest } from './behind.js';
import type { Sharing } from './openRun.js';
import type { Budget } from './Scope.js';
import type { ScopeCheck } from './ScopeCheck.js';
import type { UnitOfWork } from './UnitOfWork.js';

/** One transaction. It may be rolled back and run again, so it changes no memory outside itself. */
export interface Commit {
  readonly unit: UnitOfWork;
  readonly scopeCheck: ScopeCheck;
  /** The rows whose outcome the listeners are to hear of. */
  readonly visited: Row[];
  /** Actions to run after the commit. */
  readonly afterwards: (() => void)[];
  /** The features' tests for the pages that the user has given up. */
  givenUp(): Promise<RowTest[]>;
}

/** What a feature does on the store's thread. */
export interface StorePart {
  /** Commands for the feature's part on the main thread to run, each as a commit of its own. */
  commands?: Record<string, (commit: Commit, ...args: never[]) => Promise<unknown>>;
  /** As `commands`, outside any transaction. */
  calls?: Record<string, () => unknown>;
  /** The feature's groups of stored values that a new run starts without. */
  groupsOfRun?: string[];
  /** Set if other processes work on the same run. */
  sharing?: Sharing;
  /** Before each commit, with the state as any process has last committed it. */
  catchUp?(store: StoreReads, state: CrawlState): Promise<void>;
  /** After a batch of responses is stored, and before their links are followed. */
  visited?(commit: Commit, visits: [Row, Visit][]): Promise<void>;
  /** For each row that awaits a scope decision, the budgets that it counts against. */
  budgets?(unit: UnitOfWork, rows: Row[]): Promise<(Budget[] | undefined)[]>;

  /** At the end of each commit. */
  settle?(commit: Commit): Promise<void>;
  /** When the queue is empty, before the last tries are queued. */
  drained?(commit: Commit): Promise<void>;
  /** At the end of a refresh: a test for the pages that the user has given up, if there are any. */
  givenUp?(unit: UnitOfWork): Promise<RowTest | undefined>;
  close?(): void;
}

export interface StorePartHost<Setup = never> {
  /** The `setup` of the feature's plan. */
  setup: Setup;
  storage: Storage;
  /** Calls the plan's `onStoreMessage`. */
  tell(message: unknown): Promise<void>;
  /** Resolves when the main thread has had a turn. */
  ping(): Promise<void>;
}

export type StorePartFactory = (host: StorePartHost) => StorePart;
