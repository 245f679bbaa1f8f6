import { createHash } from 'node:crypto';
import type { Crawl } from '../../../src/index.js';
import type { Document, Heading } from '../format.js';
import { IndexWriter } from './IndexWriter.js';

/** Below that of every heading. */
const PAGE_LEVEL = 8;

interface Outline extends Pick<Document, 'url' | 'headings' | 'noindex'> {
  /** Where each page of a PDF starts in the Markdown. */
  pages?: number[];
}

/** A section of a PDF starts anew on each page, so that a result links to the page that it stands on. */
function withPages(headings: Heading[], pages: number[]): Heading[] {
  const all: Heading[] = [];
  let next = 0;
  for (const [index, offset] of pages.entries()) {
    while (next < headings.length && headings[next].offset < offset) all.push(headings[next++]);
    if (headings[next]?.offset === offset || pages[index + 1] === offset) continue;
    const text = all.at(-1)?.text ?? '';
    all.push({ level: PAGE_LEVEL, text, fragment: `page=${index + 1}`, offset, continues: true });
  }
  return all.concat(headings.slice(next));
}

/** Each page has an outline, in the order of the documents. Of several requests to one URL, the first counts. */
export async function* documentsOf(crawl: Crawl): AsyncIterable<Document> {
  const outlines = crawl.records<Outline>('outlines')[Symbol.asyncIterator]();
  const seen = new Set<string>();
  let outline = await outlines.next();
  for await (const { url, title, words, markdown } of crawl.records<Document>('documents')) {
    const hasOutline = !outline.done && outline.value.url === url;
    const { headings = [], noindex = false, pages = [] } = hasOutline ? outline.value : {};
    if (hasOutline) outline = await outlines.next();
    if (seen.has(url)) continue;
    seen.add(url);
    yield { url, title, words, markdown, headings: withPages(headings, pages), noindex };
  }
}

export const digestOf = ({ title, markdown, headings, noindex }: Document): string =>
  createHash('sha1')
    .update(JSON.stringify([title, headings, noindex]))
    .update(markdown)
    .digest('base64');

/** Writes the crawl's index to a file that does not exist yet. Its stamp is a digest of all pages, unless one is given. */
export async function buildIndex(
  crawl: Crawl,
  file: string,
  given?: string,
): Promise<{ pages: number; stamp: string }> {
  const writer = new IndexWriter(file);
  try {
    const hash = createHash('sha1');
    let pages = 0;
    for await (const document of documentsOf(crawl)) {
      const digest = digestOf(document);
      writer.add(document, digest);
      hash.update(`${document.url} ${digest}\n`);
      pages++;
    }
    const stamp = given ?? hash.digest('base64');
    writer.commit(stamp);
    return { pages, stamp };
  } finally {
    writer.close();
  }
}
