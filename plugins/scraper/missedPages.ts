import type { Crawl, Resource } from '../../src/index.js';
import type { Problem } from './collections.js';
import type { ScraperConfig } from './settings.js';

/** A page that does not exist hides no items. Nor does one that robots.txt closes, unless the user asked for it. */
function mayHideItems({ state, status, stale }: Resource, { follow }: ScraperConfig): boolean {
  if (stale || status === 404 || status === 410) return false;
  return state === 'FETCH_ERROR' || state === 'PARSE_ERROR' || (state === 'FETCH_FORBIDDEN' && follow !== null);
}

/** One failed page of a list cuts off all that follow it, which no fill rate shows. */
export async function* missedPages(crawl: Crawl, config: ScraperConfig): AsyncIterable<Problem> {
  const effect = crawl.run > 1 ? 'missing, or kept from an earlier run,' : 'missing';
  for await (const resource of crawl.resources()) {
    if (!mayHideItems(resource, config)) continue;
    yield { kind: `Items may be ${effect} where a page was not read (${resource.reason})`, example: resource.url };
  }
}
