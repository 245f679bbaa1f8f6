// A server may answer for `Map.html` also at `Map`, `map.html` or `Map.html?print`. One page alone cannot tell whether
// the lists will lead to it again under its own name, or redirect to this one, so that is settled when the crawl ends.
import type { Crawl } from '../../../src/index.js';
import { COLLECTION, isMember, type JavadocRecord, SPARE_COLLECTION, type TypeRecord } from '../records.js';

export function mayBeDuplicate({ url, name, package: packageName }: TypeRecord, isEntry: boolean): boolean {
  // Only links to `.html` files are followed, so any other address is the one that the server redirects them to.
  if (!isEntry && !url.endsWith('.html')) return false;
  const path = `${packageName && `/${packageName.replaceAll('.', '/')}`}/${name}.html`;
  return url.includes('?') || !url.endsWith(encodeURI(path));
}

const pageOf = ({ url }: JavadocRecord): string => url.split('#', 1)[0];

/** The records that pages emitted. The store also still has the spares that the last run added to them. */
export async function* pageRecords(crawl: Crawl): AsyncIterable<JavadocRecord> {
  const sparePages = new Set<string>();
  for (const run of [crawl, crawl.previous]) {
    for await (const record of run.records<JavadocRecord>(SPARE_COLLECTION)) sparePages.add(pageOf(record));
  }
  for await (const record of crawl.records<JavadocRecord>(COLLECTION)) {
    if (!sparePages.has(pageOf(record))) yield record;
  }
}

/** The spare records of the types that no page has at their own address, each from one page. */
export async function neededSpares(crawl: Crawl): Promise<JavadocRecord[]> {
  const spares: JavadocRecord[] = [];
  const pageByType = new Map<string, string>();
  for await (const record of crawl.records<JavadocRecord>(SPARE_COLLECTION)) {
    spares.push(record);
    const rival = pageByType.get(record.id);
    if (!isMember(record) && (rival === undefined || record.url < rival)) pageByType.set(record.id, record.url);
  }
  if (spares.length === 0) return [];
  for await (const { id } of pageRecords(crawl)) pageByType.delete(id);
  const pages = new Set(pageByType.values());
  return spares.filter((record) => pages.has(pageOf(record)));
}
