import type { PluginContext, Resource } from '../../../src/index.js';
import { COLLECTION } from '../records.js';
import { neededSpares, pageRecords } from './duplicates.js';
import { SOURCES } from './root.js';

/** A source that the server does not have is no fault: the next one was tried. */
const wasOnlyTried = ({ url, cause }: Resource): boolean =>
  cause === 'status' && [...SOURCES, 'overview-summary.html'].some((source) => url.endsWith(`/${source}`));

/** The Javadoc no longer names the page, so this run did not ask for it. */
const wasDropped = ({ state, change }: Resource): boolean => state === 'FETCH_IGNORED' && change === 'gone';

/** Completes the index, names each page that never reached `think`, and throws if the crawl has found no type at all. */
export async function verdict({ crawl, emit, fail }: PluginContext<unknown>): Promise<void> {
  for await (const resource of crawl.resources()) {
    const { url, state, reason, redirectTo, stale } = resource;
    const fine = state === 'PARSED' || (state === 'FETCHED' && redirectTo !== null);
    if (fine || stale || wasOnlyTried(resource) || wasDropped(resource)) continue;
    fail(`Could not read ${url}: ${reason ?? 'it is no HTML page'}`);
  }
  const spares = await neededSpares(crawl);
  for (const record of spares) emit(COLLECTION, record);
  if (spares.length > 0) return;
  for await (const _record of pageRecords(crawl)) return;
  throw new Error(
    `found no Javadoc at ${crawl.local?.path ?? crawl.baseUrl}. Give the address of a page that the javadoc tool ` +
      'wrote, of the folder that holds its index.html, or of a -javadoc.jar.',
  );
}
