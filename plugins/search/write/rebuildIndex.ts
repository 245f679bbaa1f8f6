import { accessSync, constants, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Crawl } from '../../../src/index.js';
import { INDEX_FILE } from '../format.js';
import { standIns } from '../read/SearchIndex.js';
import { buildIndex } from './buildIndex.js';

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** For a reader, which holds no lock. Where the folder is read-only, the new index lasts as long as this process. */
export async function rebuildIndex(outDir: string, crawl: Crawl, stamp: string | undefined): Promise<void> {
  const isKept = isWritable(outDir);
  const scratch = mkdtempSync(join(isKept ? outDir : tmpdir(), '.jspider-search-'));
  const removeScratch = (): void => rmSync(scratch, { recursive: true, force: true });
  process.once('exit', removeScratch);
  const draft = join(scratch, INDEX_FILE);
  await buildIndex(crawl, draft, stamp);
  if (isKept) {
    renameSync(draft, join(outDir, INDEX_FILE));
    process.off('exit', removeScratch);
    removeScratch();
  } else standIns.set(outDir, draft);
}
