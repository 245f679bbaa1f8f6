import type { LiteParseInit, ParsedPage, ParseResult } from '@llamaindex/liteparse-wasm';
import type { DocumentLink, PdfLinks } from '../../api/documents.js';
import { messageOf } from '../../api/errors.js';
import type { Content } from '../Content.js';
import { MOST_PAGES } from '../limits.js';
import { Unreadable } from '../Unreadable.js';
import { startLibrary } from '../wasm.js';
import { blocksOf } from './blocks.js';
import { Fonts } from './Fonts.js';
import type { PdfPage } from './Line.js';
import { linkAreasOf, linksOf } from './links.js';
import { infoOf, mayHaveLinks } from './objects.js';
import { readPage } from './readPage.js';
import { write } from './write.js';

/** The library's results are large, so only so many pages of them are held at once. */
const BATCH_PAGES = 100;
const OPTIONS: LiteParseInit = {
  ocrEnabled: false,
  quiet: true,
  outputFormat: 'json',
  maxPages: MOST_PAGES,
  extractAnnotations: true,
  emitWordBoxes: true,
};
const LAYOUT: LiteParseInit = {
  extractBlocks: true,
  extractLinks: false,
  keepHeadersFooters: true,
  extractContentBounds: true,
  extractDocumentMetadata: true,
};

function unreadable(error: unknown): never {
  if (/password/i.test(messageOf(error)))
    throw new Unreadable('encrypted', 'the PDF is encrypted, and needs a password');
  throw error;
}

async function* batchesOf(pdf: Buffer, options: LiteParseInit): AsyncIterable<ParseResult> {
  const { initSync, LiteParse } = await import('@llamaindex/liteparse-wasm');
  startLibrary('@llamaindex/liteparse-wasm/liteparse_wasm_bg.wasm', initSync);
  const parser = new LiteParse({ ...OPTIONS, ...options });
  const session = await parser.openBatchSession(pdf, BATCH_PAGES).catch(unreadable);
  try {
    const pages = session.totalPages;
    if (pages > MOST_PAGES)
      throw new Unreadable('oversized', `the PDF has ${pages} pages, and at most ${MOST_PAGES} are read`);
    for (let batch = await session.nextBatch(); batch; batch = await session.nextBatch()) yield batch.result;
  } finally {
    session.free();
    parser.free();
  }
}

function isPicture({ contentBounds: bounds, width, height }: ParsedPage, { lines }: PdfPage): boolean {
  return lines.length === 0 && bounds !== undefined && bounds.width * bounds.height > (width * height) / 4;
}

export async function readPdf(pdf: Buffer, url: string): Promise<Content> {
  const fonts = new Fonts();
  const [pages, links, scannedPages]: [PdfPage[], DocumentLink[][], number[]] = [[], [], []];
  let created: string | undefined;
  for await (const { pages: batch, docMeta } of batchesOf(pdf, LAYOUT)) {
    created ??= docMeta?.creationDate ?? docMeta?.modDate;
    for (const { textItems } of batch) fonts.learn(textItems);
    for (const parsed of batch) {
      const areas = linkAreasOf(parsed, url);
      const page = readPage(parsed, fonts, areas);
      if (isPicture(parsed, page)) scannedPages.push(parsed.pageNum);
      pages.push(page);
      links.push(linksOf(parsed, areas));
    }
  }
  if (pages.every(({ lines }) => lines.length === 0))
    throw new Unreadable('scanned', 'the PDF has no text: it is scanned or blank, and there is no OCR');
  return { info: infoOf(pdf, created), ...write(blocksOf(pages), pages.length), links: links.flat(), scannedPages };
}

export async function readLinks(pdf: Buffer, url: string): Promise<PdfLinks> {
  const links: DocumentLink[][] = [];
  // A PDF without links is still opened, to learn whether it is damaged.
  for await (const { pages } of batchesOf(pdf, mayHaveLinks(pdf) ? {} : { maxPages: 1 }))
    for (const page of pages) links.push(linksOf(page, linkAreasOf(page, url)));
  return { links: links.flat() };
}
