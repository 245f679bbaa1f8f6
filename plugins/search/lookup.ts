// What this plugin offers to others.
import type { Crawl } from '../../src/index.js';
import { STAMPS } from './format.js';
import { parseQuery } from './read/query.js';
import { hasIndex, SearchIndex, type SearchResult } from './read/SearchIndex.js';

export { hasIndex, SearchIndex, type SearchResult };

/** The best sections of these output folders. Any text is a query. */
export function search(outDirs: string[], text: string, limit: number): SearchResult[] {
  const query = parseQuery(text);
  const found = outDirs.flatMap((outDir) =>
    SearchIndex.read(outDir, (index) =>
      index.rank(query, limit).map((passage) => ({ score: passage.score, result: index.describe(passage, query) })),
    ),
  );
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

/** Why the folder's index may not show what the crawl holds, if there is a reason. */
export async function doubtAbout(outDir: string, crawl: Crawl): Promise<string | undefined> {
  if (!crawl.finished) return `The last run in ${outDir} has not finished, so its index may lack pages or changes.`;
  const stamp = await firstOf(crawl.records<{ digest: string }>(STAMPS));
  if (stamp?.digest === SearchIndex.read(outDir, (index) => index.stamp)) return undefined;
  return `The index in ${outDir} is not that of the crawl's last run. Run the crawl again to update it.`;
}
