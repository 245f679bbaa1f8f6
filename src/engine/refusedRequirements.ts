import { limitKeyOf } from '../model/gaps.js';
import { REQUIRED } from '../model/RecordBuffer.js';
import { redirectKeyOf } from '../model/requests.js';
import type { Row } from '../model/rows.js';
import type { SpiderContext } from './SpiderContext.js';

const KEYS_PER_READ = 500;

function isOutOfScope(row: Row): boolean {
  const isByRole = row.cause === 'rule' && limitKeyOf(row) === 'site.handle';
  return isByRole || row.cause === 'nofollow' || row.cause === 'private';
}

/** The pages that plugins followed with `required`, and that the crawl's scope has left out, also after redirects. */
export async function* refusedRequirements(context: Pick<SpiderContext, 'crawl' | 'store'>): AsyncIterable<Row> {
  const { crawl, store } = context;
  const seen = new Set<string>();
  const waiting: string[] = [];
  const add = (key: string): void => {
    if (seen.size < seen.add(key).size) waiting.push(key);
  };
  async function* readWaiting(): AsyncIterable<Row> {
    while (waiting.length > 0) {
      const keys = waiting.splice(0);
      for (const row of await store.read((reads) => reads.rowsByKey(keys))) {
        if (row.redirectTo) add(redirectKeyOf(row, row.redirectTo));
        if (row.run === store.state.run && isOutOfScope(row)) yield row;
      }
    }
  }
  for await (const { key } of crawl.records<{ key: string }>(REQUIRED)) {
    add(key);
    if (waiting.length >= KEYS_PER_READ) yield* readWaiting();
  }
  yield* readWaiting();
}
