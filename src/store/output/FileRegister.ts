import { dirname } from 'node:path';
import type { Database, Statement } from 'better-sqlite3';
import { AFTER_DAMAGE, ConfigError, codeOf, isDamage } from '../../api/errors.js';
import { isSound, removeDatabase, Sqlite } from '../storage/sqlite.js';

export interface RegisteredFile {
  name: string;
  plugin: string;
  keep: number;
}

/** Undefined if the database is damaged. */
function openLocked(file: string): Database | undefined {
  const database = new Sqlite(file, { timeout: 0 });
  try {
    database.exec(`
      PRAGMA locking_mode = EXCLUSIVE;
      PRAGMA synchronous = OFF;
      PRAGMA journal_mode = WAL;
      BEGIN EXCLUSIVE;
      CREATE TABLE IF NOT EXISTS files (name TEXT PRIMARY KEY, plugin TEXT NOT NULL, keep INTEGER NOT NULL) WITHOUT ROWID;
      CREATE TABLE IF NOT EXISTS stamps (name TEXT PRIMARY KEY, stamp TEXT NOT NULL) WITHOUT ROWID;
      SELECT name, plugin, keep FROM files LIMIT 1;
      COMMIT`);
    if (isSound(database)) return database;
  } catch (error) {
    if (!isDamage(error) && codeOf(error) !== 'SQLITE_ERROR') {
      database.close();
      if (!codeOf(error)?.startsWith('SQLITE_BUSY')) throw error;
      throw new ConfigError(
        `${dirname(dirname(file))} is in use by another jspider. Wait for it to end, or choose another --out.`,
      );
    }
  }
  database.close();
  return undefined;
}

/**
 * Lists the files that jspider wrote for an output folder. It is also the folder's lock: the system lets go of it
 * however the process ends, so there is never a stale lock to remove.
 */
export class FileRegister {
  /**
   * When a damaged register was replaced, in seconds since 1970, or 0. An older file may be jspider's, though
   * unregistered.
   */
  readonly lostAt: number;
  readonly #database: Database;
  readonly #find: Statement<[string]>;
  readonly #add: Statement<[string, string, number]>;
  readonly #remove: Statement<[string]>;
  readonly #findStamp: Statement<[string], string>;
  readonly #removeStamp: Statement<[string]>;

  constructor(file: string, mayReplace: boolean) {
    let database = openLocked(file);
    if (!database && mayReplace) {
      removeDatabase(file);
      database = openLocked(file);
      database?.pragma(`user_version = ${Math.ceil(Date.now() / 1000) | 0}`);
    }
    if (!database) throw new Error(`${file}, the list of the files that jspider wrote, is damaged. ${AFTER_DAMAGE}`);
    this.#database = database;
    this.lostAt = (database.pragma('user_version', { simple: true }) as number) >>> 0;
    this.#find = this.#database.prepare('SELECT 1 FROM files WHERE name = ?');
    this.#add = this.#database.prepare('INSERT OR REPLACE INTO files VALUES (?, ?, ?)');
    this.#remove = this.#database.prepare('DELETE FROM files WHERE name = ?');
    this.#findStamp = database.prepare<[string], string>('SELECT stamp FROM stamps WHERE name = ?').pluck();
    this.#removeStamp = database.prepare('DELETE FROM stamps WHERE name = ?');
  }

  has(name: string): boolean {
    return this.#find.get(name) !== undefined;
  }

  add(name: string, plugin: string, keep: boolean): void {
    this.#add.run(name, plugin, Number(keep));
  }

  remove(name: string): void {
    this.#remove.run(name);
  }

  all(): RegisteredFile[] {
    return this.#database.prepare<[], RegisteredFile>('SELECT name, plugin, keep FROM files').all();
  }

  stampOf(name: string): string | undefined {
    return this.#findStamp.get(name);
  }

  /** A file has no stamp while jspider may change it, so that a kill leaves no wrong one. */
  removeStamp(name: string): void {
    this.#removeStamp.run(name);
  }

  /** Gives a stamp to each file that has none. */
  stampAll(stampOf: (name: string) => string | undefined): void {
    const names = this.#database.prepare<[], string>('SELECT name FROM files EXCEPT SELECT name FROM stamps').pluck();
    const add = this.#database.prepare('INSERT OR IGNORE INTO stamps VALUES (?, ?)');
    this.#database.transaction(() => {
      for (const name of names.all()) add.run(name, stampOf(name) ?? null);
    })();
  }

  close(): void {
    this.#database.close();
  }
}
