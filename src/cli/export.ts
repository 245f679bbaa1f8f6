import { formatRecords, type RecordFormat } from '../export/formatRecords.js';
import type { StoredCrawl } from '../storage/StoredCrawl.js';
import type { ReadOptions } from './options.js';
import { withStoredCrawl } from './readCrawl.js';
import { print, terminalLog } from './terminal.js';

async function* resources(crawl: StoredCrawl): AsyncIterable<object> {
  for await (const { url, state, status, mime, size, timeMs, depth, redirectTo, reason, change } of crawl.resources()) {
    yield { url, state, status, mime, size, timeMs, depth, redirectTo, reason, change };
  }
}

function recordsOf(crawl: StoredCrawl, what: string): AsyncIterable<object> {
  if (what === 'resources') return resources(crawl);
  return what === 'links' ? crawl.links() : crawl.records(what);
}

export function exportRecords(what: string, options: ReadOptions & { format: RecordFormat }): Promise<void> {
  return withStoredCrawl(options, async ({ storage, state, crawl }) => {
    const log = terminalLog();
    const stored = await storage.read((store) => store.collections());
    const names = ['resources', 'links', ...stored.filter((name) => !name.startsWith('.'))];
    // No error: a link check that found nothing has no `findings`.
    if (!names.includes(what)) log.warn(`This crawl has no "${what}" records. It has: ${names.join(', ')}.`);
    if (state.phase !== 'finished') log.warn('This crawl is unfinished.');
    await print(formatRecords(options.format, () => recordsOf(crawl, what)));
  });
}
