import { writeFileSync } from 'node:fs';
import type { Database } from 'better-sqlite3';
import { damage, explainFailure } from '../damage.js';
import type { Storage, StoreReads, Transaction } from '../Storage.js';
import { isSound, Sqlite } from '../sqlite.js';
import { Turns } from '../Turns.js';
import { SqliteTables } from './SqliteTables.js';
import { SCHEMA } from './schema.js';
import { holdsCrawl, type OpenFile, openToRead } from './storeFile.js';

/** Finds a row past the state's counter of ids. */
const FIND_UNCOUNTED_ROW = `SELECT 1 FROM named_values, resources
  WHERE grouping = 'crawl' AND name = 'state' AND id >= iif(json_valid(value), value ->> 'nextId', 0)`;

function openToWrite(file: string | undefined): OpenFile {
  // The store holds the crawl's cookies, so it is the owner's alone.
  if (file) writeFileSync(file, '', { flag: 'a', mode: 0o600 });
  return { database: new Sqlite(file ?? ':memory:') };
}

function prepare(database: Database, file: string): void {
  const exists = holdsCrawl(database, file);
  if (database.readonly) return;
  // An empty store is not worth waiting for the disk.
  if (!exists) database.pragma('synchronous = OFF');
  database.pragma('journal_mode = WAL');
  if (!exists) database.exec(`BEGIN; ${SCHEMA} COMMIT`);
  // In WAL mode this survives a killed process whole, and a power cut less its last commits.
  database.pragma('synchronous = NORMAL');
  database.pragma('wal_autocheckpoint = 16000');
  database.pragma('cache_size = -32000');
}

export class SqliteStorage implements Storage {
  readonly #database: Database;
  readonly #release: OpenFile['release'];
  readonly #tables: SqliteTables;
  readonly #turns = new Turns();

  /** Without a file, the crawl is kept in memory. A reader needs no right to write. */
  constructor(file?: string, role: 'writer' | 'reader' = 'writer') {
    const { database, release } = file && role === 'reader' ? openToRead(file) : openToWrite(file);
    this.#database = database;
    this.#release = release;
    try {
      prepare(database, file ?? '');
    } catch (error) {
      const failure = explainFailure(error, () => isSound(database));
      database.close();
      release?.();
      throw failure;
    }
    this.#tables = new SqliteTables(this.#database);
  }

  read<T>(work: (store: StoreReads) => Promise<T>): Promise<T> {
    return this.#turns.take(() => work(this.#tables).catch(this.#explain));
  }

  transact<T>(work: (transaction: Transaction) => Promise<T>): Promise<T> {
    return this.#turns.take(async () => {
      this.#database.exec('BEGIN IMMEDIATE');
      try {
        const result = await work(this.#tables);
        this.#database.exec('COMMIT');
        return result;
      } catch (error) {
        if (this.#database.inTransaction) this.#database.exec('ROLLBACK');
        return this.#explain(error);
      }
    });
  }

  /** Garbage among a table's keys can end a reader's walk early, with no error. */
  verify(): Promise<void> {
    return this.read(async () => {
      if (!isSound(this.#database, 'quick_check')) throw damage('some of its rows are out of reach');
    });
  }

  close(): Promise<void> {
    return this.#turns.take(async () => {
      this.#database.close();
      this.#release?.();
    });
  }

  readonly #explain = (error: unknown): never => {
    throw explainFailure(error, () => isSound(this.#database) && !this.#database.prepare(FIND_UNCOUNTED_ROW).get());
  };
}
