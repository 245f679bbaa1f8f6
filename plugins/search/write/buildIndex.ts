import type { Crawl } from '../../../src/index.js';
import type { Document, Heading } from '../format.js';
import { IndexWriter, type Written } from './IndexWriter.js';

/** Below that of every heading. */
const PAGE_LEVEL = 8;

export interface Outline extends Pick<Document, 'url' | 'headings' | 'noindex'> {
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

export function withOutline({ url, title, words, markdown }: Document, outline: Partial<Outline>): Document {
  const { headings = [], noindex = false, pages = [] } = outline;
  return { url, title, words, markdown, headings: withPages(headings, pages), noindex };
}

/** Each page has an outline, in the order of the documents. Of several requests to one URL, the first counts. */
export async function* documentsOf(crawl: Crawl): AsyncIterable<Document> {
  const outlines = crawl.records<Outline>('outlines')[Symbol.asyncIterator]();
  const seen = new Set<string>();
  let outline = await outlines.next();
  for await (const document of crawl.records<Document>('documents')) {
    const own = !outline.done && outline.value.url === document.url ? outline.value : undefined;
    if (own) outline = await outlines.next();
    if (seen.has(document.url)) continue;
    seen.add(document.url);
    yield withOutline(document, own ?? {});
  }
}

/** Writes the crawl's index to a file that does not exist yet. */
export async function buildIndex(crawl: Crawl, file: string, stamp?: string): Promise<Written> {
  const writer = new IndexWriter(file);
  try {
    for await (const document of documentsOf(crawl)) writer.add(document);
    return writer.commit(stamp);
  } finally {
    writer.close();
  }
}
