import { resolve } from 'node:path';
import { ConfigError } from '../../api/errors.js';
import { storageSettings } from '../../config/resolveSettings.js';
import type { CrawlState } from '../../model/rows.js';
import { bodiesDirOf, newestOutDir, OUT_ROOT } from '../../store/output/places.js';
import { openExistingStorage } from '../../store/storage/openStorage.js';
import type { Storage } from '../../store/storage/Storage.js';
import { StoredCrawl } from '../../store/storage/StoredCrawl.js';
import { CATALOG } from '../catalog.js';
import { WORDING } from '../wording.js';
import type { ReadOptions } from './options.js';

export interface OpenCrawl {
  outDir: string;
  storage: Storage;
  state: CrawlState;
  crawl: StoredCrawl;
}

/** Opens a crawl for reading, which also works while it runs. The caller closes its storage. */
export async function openCrawl({ out = newestOutDir(), define = {} }: ReadOptions): Promise<OpenCrawl> {
  const settings = storageSettings(CATALOG, define);
  if (out === undefined && settings.provider !== 'postgres') {
    throw new ConfigError(`There is no crawl under ${resolve(OUT_ROOT)}. Crawl first, or give its folder with --out.`);
  }
  const outDir = resolve(out ?? '.');
  const storage = await openExistingStorage(settings, outDir);
  const state = await storage.read((store) => store.state());
  if (state)
    return { outDir, storage, state, crawl: new StoredCrawl(storage, () => state, bodiesDirOf(outDir), WORDING) };
  await storage.close();
  throw new ConfigError(`${outDir} holds no stored crawl.`);
}

export async function withStoredCrawl<T>(options: ReadOptions, use: (open: OpenCrawl) => Promise<T>): Promise<T> {
  const open = await openCrawl(options);
  try {
    return await use(open);
  } finally {
    await open.storage.close();
  }
}
