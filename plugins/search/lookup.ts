// What this plugin offers to others.
import type { Crawl, Log } from '../../src/index.js';
import { STAMPS } from './format.js';
import { parseQuery } from './read/query.js';
import { hasIndex, OtherVersionError, SearchIndex, type SearchResult } from './read/SearchIndex.js';

export { hasIndex, SearchIndex, type SearchResult };

/** The best sections of these output folders. Any text is a query. */
export function search(outDirs: string[], text: string, limit: number): SearchResult[] {
  const query = parseQuery(text);
  const found = outDirs.flatMap((outDir) => SearchIndex.read(outDir, (index) => index.search(query, limit)));
  return found
    .sort((a, b) => b.score - a.score)
    .slice(0, limit)
    .map(({ result }) => result);
}

async function firstOf<T>(values: AsyncIterable<T>): Promise<T | undefined> {
  for await (const value of values) return value;
  return undefined;
}

/** For a folder without an index: how to get one. */
export async function adviceOnIndex(crawl: Crawl): Promise<string> {
  if (!(await firstOf(crawl.records('documents'))))
    return 'Make one with "jspider <url> markdown", or name one with --out.';
  if (!crawl.finished) return 'It is built at the end of the crawl: let that finish, or run it again to carry it on.';
  if (await firstOf(crawl.records(STAMPS)))
    return 'Run the crawl again. In a cluster, it is on the node that finished.';
  return 'Run the crawl again with --plugin search.';
}

/** Builds an index of another version anew, and warns if the index may not show what the crawl holds. */
export async function prepareIndex(outDir: string, crawl: Crawl, log: Log): Promise<void> {
  const digest = (await firstOf(crawl.records<{ digest: string }>(STAMPS)))?.digest;
  let isCurrent = true;
  try {
    isCurrent = digest === SearchIndex.read(outDir, (index) => index.stamp);
  } catch (error) {
    if (!(error instanceof OtherVersionError)) throw error;
    log.info(`The index in ${outDir} is from another version of jspider, and is built anew.`);
    await (await import('./write/rebuildIndex.js')).rebuildIndex(outDir, crawl, digest);
  }
  if (!crawl.finished) log.warn(`The last run in ${outDir} has not finished, so its index may lack pages or changes.`);
  else if (!isCurrent) {
    log.warn(`The index in ${outDir} is not that of the crawl's last run. Run the crawl again to update it.`);
  }
}
