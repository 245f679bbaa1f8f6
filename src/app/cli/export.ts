import { SqliteStorage } from '../../store/storage/sqlite/SqliteStorage.js';
import { formatRecords, type RecordFormat } from '../export/formatRecords.js';
import { recordsOf } from '../export/recordsOf.js';
import { type Selection, selectRecords } from '../export/selectRecords.js';
import type { ReadOptions } from './options.js';
import { withStoredCrawl } from './readCrawl.js';
import { print, terminalLog } from './terminal.js';

export function exportRecords(
  what: string,
  options: ReadOptions & Selection & { format: RecordFormat },
): Promise<void> {
  return withStoredCrawl(options, async ({ storage, state, crawl }) => {
    const log = terminalLog();
    const stored = await storage.read((store) => store.collections());
    const names = ['resources', 'links', ...stored.filter((name) => !name.startsWith('.'))];
    // No error: a link check that found nothing has no `findings`.
    if (!names.includes(what)) log.warn(`This crawl has no "${what}" records. It has: ${names.join(', ')}.`);
    if (state.phase !== 'finished') log.warn('This crawl is unfinished.');
    await print(formatRecords(options.format, await selectRecords(() => recordsOf(crawl, what), options)));
    if (storage instanceof SqliteStorage) await storage.verify();
  });
}
