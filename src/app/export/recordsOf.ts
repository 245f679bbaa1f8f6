import type { CrawlRun } from '../../api/records.js';

async function* resources(crawl: CrawlRun): AsyncIterable<object> {
  for await (const resource of crawl.resources()) {
    const { url, state, status, mime, size, timeMs, depth, redirectTo, reason, change, duplicateOf, method } = resource;
    const released = { url, state, status, mime, size, timeMs, depth, redirectTo, reason, change };
    yield { ...released, duplicateOf, method, rendered: resource.rendered };
  }
}

/** What `jspider export` prints: `resources`, `links`, or a plugin's collection. */
export function recordsOf(crawl: CrawlRun, what: string): AsyncIterable<object> {
  if (what === 'resources') return resources(crawl);
  return what === 'links' ? crawl.links() : crawl.records(what);
}
