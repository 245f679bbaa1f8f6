import { unescape as percentDecode } from 'node:querystring';
import { SearchIndex, search } from '../search/lookup.js';
import type { Folder } from './Library.js';
import { bytesOf, fitting, MOST_TEXT_BYTES, more, pageOf } from './paging.js';

const MOST_HOPS = 10;
const MOST_LINE_BYTES = 10_000;
/** More than fit in a reply. */
const LISTED_PAGES = 1000;

export function searchPages(folders: Folder[], query: string, limit: number, offset: number): string {
  const outDirs = folders.map(({ outDir }) => outDir);
  // Crawls may overlap.
  const found = search(outDirs, query, limit * outDirs.length).map(({ url, title, heading, snippet }) =>
    [`url: ${url}`, `title: ${title}`, heading && `section: ${heading}`, snippet].filter(Boolean).join('\n'),
  );
  const entries = [...new Set(found)].slice(0, limit);
  return pageOf(entries.join('\n\n') || 'Nothing matches. Try other words, or list.', offset);
}

/** The page's URL and the section's fragment. A hash route belongs to the page, and has the section as `?id=`. */
function split({ href, hash }: URL): [url: string, fragment: string] {
  if (!/^#!?\//.test(hash)) return [href.split('#', 1)[0], hash.slice(1)];
  const at = Math.max(hash.lastIndexOf('?id='), hash.lastIndexOf('&id='));
  return at < 0 ? [href, ''] : [href.slice(0, at - hash.length), hash.slice(at + '?id='.length)];
}

/**
 * Where the crawl may have the page: at the URL itself, at its redirect's target, or at the page that it duplicates.
 */
async function* addressesOf({ crawl }: Folder, start: string): AsyncIterable<string> {
  let url: string | null | undefined = start;
  for (let hops = 0; url && hops < MOST_HOPS; hops++) {
    yield url;
    const resource = await crawl.resource(url);
    url = resource?.duplicateOf ?? resource?.redirectTo ?? (resource?.url === url ? null : resource?.url);
  }
}

function readFrom(index: SearchIndex, url: string, fragment: string, offset: number | undefined): string | undefined {
  const page = index.page(url);
  if (!page) return undefined;
  const section = offset === undefined ? index.section(url, [fragment, percentDecode(fragment)]) : undefined;
  const heading = `${fitting(`title: ${page.title}\nurl: ${url}`, MOST_LINE_BYTES)}\n\n`;
  return pageOf(page.markdown, section?.start ?? offset ?? 0, section?.end, heading);
}

/** The address is only ever a key into the indexes: nothing is fetched, and no file is opened by it. */
export async function readPage(folders: Folder[], address: string, offset: number | undefined): Promise<string> {
  for (const folder of folders) {
    if (!URL.canParse(address, folder.crawl.baseUrl)) continue;
    const [start, fragment] = split(new URL(address, folder.crawl.baseUrl));
    for await (const url of addressesOf(folder, start)) {
      const text = SearchIndex.read(folder.outDir, (index) => readFrom(index, url, fragment, offset));
      if (text !== undefined) return text;
    }
  }
  throw new Error('These crawls have no such page. Take a URL from search or list.');
}

export function listPages(folders: Folder[], part: string, offset: number): string {
  const pages = folders.flatMap(({ outDir }) =>
    SearchIndex.read(outDir, (index) => [...index.list(part, 0, index.count(part))]),
  );
  const all = [...new Set(pages.map(({ url, title, words }) => `${url}\t${title}\t${words} words`))];
  const total = all.length;
  const lines = all.slice(offset, offset + LISTED_PAGES).map((line) => fitting(line, MOST_LINE_BYTES));
  if (total === 0) return 'No page has such a URL.';
  if (lines.length === 0) throw new Error(`The offset is past the end, which is at ${total}.`);
  let bytes = 0;
  const shown = lines.filter((line) => {
    bytes += bytesOf(`${line}\n`);
    return bytes <= MOST_TEXT_BYTES;
  });
  const next = offset + shown.length;
  return shown.join('\n') + (next < total ? more(`Pages ${offset + 1} to ${next} of ${total}`, next) : '');
}
