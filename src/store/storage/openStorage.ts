import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ConfigError } from '../../api/errors.js';
import type { Log } from '../../api/plugin.js';
import type { Settings } from '../../config/settings.js';
import { PRIVATE_FOLDER, STORE_FILE, storeMarkOf } from '../output/places.js';
import type { PostgresStorage, StorageRole } from './postgres/PostgresStorage.js';
import type { Storage } from './Storage.js';
import { SqliteStorage } from './sqlite/SqliteStorage.js';
import { removeSqliteStore } from './sqlite/storeFile.js';

type StorageSettings = Settings['storage'];

/** Holds the name of the folder's crawl in PostgreSQL, which the commands that read could not work out. */
function nameFileOf(outDir: string): string {
  return join(outDir, PRIVATE_FOLDER, 'crawl-name');
}

/** Makes the store if there is none. */
export function openLocalStorage({ provider }: StorageSettings, outDir: string): Storage {
  if (provider === 'memory') return new SqliteStorage();
  const storage = new SqliteStorage(join(outDir, STORE_FILE));
  writeFileSync(storeMarkOf(outDir), '');
  return storage;
}

/**
 * For `--fresh`, even if the crawl is kept elsewhere: the commands that read would take the folder's older store for
 * it.
 */
export function removeLocalStore(outDir: string, log: Pick<Log, 'warn'>): void {
  removeSqliteStore(join(outDir, STORE_FILE), (message) => log.warn(message));
  rmSync(storeMarkOf(outDir), { force: true });
}

/** Makes the crawl if there is none, unless for a reader. */
export async function openSharedStorage(
  { url, crawl, leaseMs }: StorageSettings,
  outDir: string,
  role: StorageRole,
  log?: Pick<Log, 'warn'>,
): Promise<PostgresStorage> {
  const { openPostgres } = await import('./postgres/openPostgres.js');
  if (role !== 'reader' && crawl !== null) writeFileSync(nameFileOf(outDir), crawl);
  return openPostgres({ url: url as string, crawl, role, leaseMs, warn: (message) => log?.warn(message) });
}

export async function removeSharedCrawl({ url, crawl, leaseMs }: StorageSettings & { crawl: string }): Promise<void> {
  await (await import('./postgres/openPostgres.js')).removePostgresCrawl(url as string, crawl, leaseMs);
}

/** For the commands that read a crawl. */
export async function openExistingStorage(settings: StorageSettings, outDir: string): Promise<Storage> {
  const named = existsSync(nameFileOf(outDir)) ? readFileSync(nameFileOf(outDir), 'utf8') : null;
  if (settings.provider === 'postgres') {
    return openSharedStorage({ ...settings, crawl: settings.crawl ?? named }, outDir, 'reader');
  }
  if (existsSync(join(outDir, STORE_FILE))) return new SqliteStorage(join(outDir, STORE_FILE), 'reader');
  throw new ConfigError(
    named === null
      ? `${outDir} holds no stored crawl. Give --out the folder that a crawl's summary named.`
      : `The crawl of ${outDir} is stored in PostgreSQL. Give -D jspider.storage.provider=postgres and ` +
          '-D jspider.storage.config.url=URL.',
  );
}
