// What this plugin offers to others.
import type { Crawl } from '../../src/index.js';
import type { JavadocIndex } from './lookup/JavadocIndex.js';
import type { Query } from './lookup/query.js';
import { type Result, resultsOf } from './lookup/results.js';
import { COLLECTION } from './records.js';

export { loadJoined } from './commands/loadIndexes.js';
export { parseQuery } from './lookup/query.js';
export type { JavadocIndex, Result };

export async function hasJavadoc(crawl: Crawl): Promise<boolean> {
  for await (const _ of crawl.records(COLLECTION)) return true;
  return false;
}

/** The best matches of all the indexes. */
export function lookUp(indexes: JavadocIndex[], query: Query, limit?: number): Result[] {
  const matches = indexes.flatMap((index) => index.search(query)).sort((a, b) => a.cost - b.cost);
  return resultsOf(matches, limit);
}
