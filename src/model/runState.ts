import type { CrawlState } from './rows.js';

/** Whether every starting point is stored. Those of a list are stored while the crawl runs. */
export function hasAllStarts({ list }: CrawlState): boolean {
  return list?.stored === list?.count;
}

/** Whether no row waits, and no further starting point is to come. */
export function isDrained(state: CrawlState): boolean {
  return !state.tally.states.DISCOVERED && hasAllStarts(state);
}
