import { writeFileSync } from 'node:fs';
import type { Database } from 'better-sqlite3';
import { Semaphore } from '../../../model/Semaphore.js';
import { migrate } from '../../migration/migrate.js';
import { damage, explainFailure } from '../damage.js';
import { FORMAT_VERSION, type Storage, type StoreReads, type Transaction } from '../Storage.js';
import { isSound, Sqlite } from '../sqlite.js';
import { SqliteTables } from './SqliteTables.js';
import { SCHEMA } from './schema.js';
import { holdsCrawl, type OpenFile, openToRead, swapForCopy } from './storeFile.js';

/** Finds a row past the state's counter of ids. */
const FIND_UNCOUNTED_ROW = `SELECT 1 FROM named_values, resources
  WHERE grouping = 'crawl' AND name = 'state' AND id >= iif(json_valid(value), value ->> 'nextId', 0)`;

function openToWrite(file: string | undefined): OpenFile {
  // The store holds the crawl's cookies, so it is the owner's alone.
  if (file) writeFileSync(file, '', { flag: 'a', mode: 0o600 });
  return { database: new Sqlite(file ?? ':memory:') };
}

function prepare(database: Database, exists: boolean): void {
  if (database.readonly) return;
  // An empty store is not worth waiting for the disk.
  if (!exists) database.pragma('synchronous = OFF');
  database.pragma('journal_mode = WAL');
  if (!exists) database.exec(`BEGIN; ${SCHEMA} COMMIT`);
  // In WAL mode this survives a killed process whole, and a power cut less its last commits.
  database.pragma('synchronous = NORMAL');
  database.pragma('wal_autocheckpoint = 16000');
  database.pragma('cache_size = -12000');
}

export class SqliteStorage implements Storage {
  readonly #database: Database;
  readonly #release: OpenFile['release'];
  readonly #tables: SqliteTables;
  /** The users of the one connection take turns. */
  readonly #mutex = new Semaphore(1);
  /** Set until the first use of a store in an earlier format has migrated it. */
  #isOutdated: boolean;

  /** Without a file, the crawl is kept in memory. A reader needs no right to write. */
  constructor(file?: string, role: 'writer' | 'reader' = 'writer') {
    let open = file && role === 'reader' ? openToRead(file) : openToWrite(file);
    try {
      const exists = holdsCrawl(open.database, file ?? '');
      this.#isOutdated = exists && open.database.pragma('user_version', { simple: true }) !== FORMAT_VERSION;
      // A reader leaves the store as it is, since the release that wrote it may still be at work.
      if (this.#isOutdated && role === 'reader') open = swapForCopy(open);
      prepare(open.database, exists);
    } catch (error) {
      const failure = explainFailure(error, () => isSound(open.database));
      open.database.close();
      open.release?.();
      throw failure;
    }
    this.#database = open.database;
    this.#release = open.release;
    this.#tables = new SqliteTables(this.#database);
  }

  read<T>(work: (store: StoreReads) => Promise<T>): Promise<T> {
    return this.#inTurn(() => work(this.#tables));
  }

  transact<T>(work: (transaction: Transaction) => Promise<T>): Promise<T> {
    return this.#inTurn(() => this.#atomically(() => work(this.#tables)));
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const turn = async (): Promise<T> => {
      if (this.#isOutdated) await this.#atomically(() => migrate(this.#tables, 'sqlite'));
      this.#isOutdated = false;
      return work();
    };
    return this.#mutex.run(() => turn().catch(this.#explain));
  }

  async #atomically<T>(work: () => Promise<T>): Promise<T> {
    this.#database.exec('BEGIN IMMEDIATE');
    try {
      const result = await work();
      this.#database.exec('COMMIT');
      return result;
    } catch (error) {
      if (this.#database.inTransaction) this.#database.exec('ROLLBACK');
      throw error;
    }
  }

  /** Garbage among a table's keys can end a reader's walk early, with no error. */
  verify(): Promise<void> {
    return this.read(async () => {
      if (!isSound(this.#database, 'quick_check')) throw damage('some of its rows are out of reach');
    });
  }

  close(): Promise<void> {
    return this.#mutex.run(async () => {
      this.#database.close();
      this.#release?.();
    });
  }

  readonly #explain = (error: unknown): never => {
    throw explainFailure(error, () => isSound(this.#database) && !this.#database.prepare(FIND_UNCOUNTED_ROW).get());
  };
}
