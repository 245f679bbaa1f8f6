import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Settings } from '../config/settings.js';
import { ConfigError } from '../errors.js';
import type { Storage } from './Storage.js';
import { SqliteStorage } from './sqlite/SqliteStorage.js';

export const STORE_FILE = 'crawl.sqlite';

/** For a crawl: makes the store if there is none. */
export async function openStorage(settings: Settings['storage'], outDir: string): Promise<Storage> {
  return new SqliteStorage(settings.provider === 'memory' ? undefined : join(outDir, STORE_FILE));
}

/** For the commands that read a crawl. */
export async function openExistingStorage(settings: Settings['storage'], outDir: string): Promise<Storage> {
  if (!existsSync(join(outDir, STORE_FILE))) {
    throw new ConfigError(`${outDir} holds no stored crawl. Give --out the folder that a crawl's summary named.`);
  }
  return openStorage(settings, outDir);
}
