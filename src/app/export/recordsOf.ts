import type { CrawlRun, Resource } from '../../api/records.js';

/** In the order of the documented columns. */
const FIELDS: (keyof Resource)[] = [
  'url',
  'state',
  'status',
  'mime',
  'size',
  'timeMs',
  'depth',
  'redirectTo',
  'reason',
  'change',
  'duplicateOf',
  'method',
  'rendered',
  'leftOut',
];

async function* resources(crawl: CrawlRun): AsyncIterable<object> {
  for await (const resource of crawl.resources())
    yield Object.fromEntries(FIELDS.map((field) => [field, resource[field] ?? null]));
}

/** What `jspider export` prints: `resources`, `links`, or a plugin's collection. */
export function recordsOf(crawl: CrawlRun, what: string): AsyncIterable<object> {
  if (what === 'resources') return resources(crawl);
  return what === 'links' ? crawl.links() : crawl.records(what);
}
