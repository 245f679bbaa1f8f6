import { rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import type BetterSqlite from 'better-sqlite3';

// `require` spares the start-up the scan that `import` makes of a CommonJS module.
export const Sqlite: typeof BetterSqlite = createRequire(import.meta.url)('better-sqlite3');

/** The write-ahead log goes first: it must never meet a new database of the same name. */
export function removeDatabase(file: string): void {
  for (const suffix of ['-wal', '-shm', '']) rmSync(file + suffix, { force: true });
}

/** Reads the whole database. `quick_check` does not compare the indexes with their tables. */
export function isSound(
  database: BetterSqlite.Database,
  check: 'integrity_check' | 'quick_check' = 'integrity_check',
): boolean {
  try {
    return database.pragma(`${check}(1)`, { simple: true }) === 'ok';
  } catch {
    return false;
  }
}
