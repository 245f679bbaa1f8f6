import type { LiteParse, LiteParseInit, ParsedPage } from '@llamaindex/liteparse-wasm';
import type { DocumentLink, PdfLinks } from '../../api/documents.js';
import { messageOf } from '../../api/errors.js';
import type { Content } from '../Content.js';
import { MOST_PAGES } from '../limits.js';
import { UnreadableError } from '../UnreadableError.js';
import { startLibrary } from '../wasm.js';
import { blocksOf } from './blocks.js';
import { Fonts } from './Fonts.js';
import { commonest, type PdfPage } from './Line.js';
import { linkAreasOf, linksOf } from './links.js';
import { hasBrokenContent, infoOf, mayHaveLinks } from './objects.js';
import { readPage } from './readPage.js';
import { readRuledTables } from './ruledTables.js';
import { readUnderscores } from './underscores.js';
import { writeMarkdown } from './write.js';

/** The library's results are large, so only so many pages of them are held at once. */
const BATCH_PAGES = 100;
/** Only these makers' PDFs are worth the cost of listing shapes: some draw rules that the library misses, and TeX its underscores. */
const DRAWS_RULES = /Skia\/PDF|Typst/;
const TEX = /TeX|dvip/;
const OPTIONS: LiteParseInit = {
  ocrEnabled: false,
  quiet: true,
  outputFormat: 'json',
  maxPages: MOST_PAGES,
  extractAnnotations: true,
  emitWordBoxes: true,
};
const LAYOUT: LiteParseInit = { extractBlocks: true, extractLinks: false, keepHeadersFooters: true };

function unreadable(error: unknown): never {
  if (/password/i.test(messageOf(error)))
    throw new UnreadableError('encrypted', 'the PDF is encrypted, and needs a password');
  // Anything but a plain error is a trap, which the thread has to hear of.
  throw (error as Error).name === 'Error'
    ? new UnreadableError('damaged', `the PDF is damaged (${messageOf(error)})`)
    : error;
}

async function openParser(options: LiteParseInit): Promise<LiteParse> {
  const library = await import('@llamaindex/liteparse-wasm');
  startLibrary('@llamaindex/liteparse-wasm/liteparse_wasm_bg.wasm', library.initSync);
  return new library.LiteParse({ ...OPTIONS, ...options });
}

async function* batchesOf(pdf: Buffer, options: LiteParseInit): AsyncIterable<ParsedPage[]> {
  const parser = await openParser(options);
  const session = await parser
    .openBatchSession(pdf, BATCH_PAGES)
    .catch(unreadable)
    .finally(() => parser.free());
  try {
    const pages = session.totalPages;
    if (pages > MOST_PAGES)
      throw new UnreadableError('oversized', `the PDF has ${pages} pages, and at most ${MOST_PAGES} are read`);
    for (let batch = await session.nextBatch(); batch; batch = await session.nextBatch()) yield batch.result.pages;
  } finally {
    session.free();
  }
}

/** By how many degrees most of the page's text is turned. */
function angleOf({ textItems }: ParsedPage): number {
  return commonest(textItems.map(({ rotation, text }) => [(Math.round(rotation / 90) * 90) % 360, text.length])) ?? 0;
}

/** Reads some pages again: those that lie on their side, upright, and those without text, for what else they show. */
async function withSecondLook(pdf: Buffer, pages: ParsedPage[], options: LiteParseInit): Promise<ParsedPage[]> {
  const odd = pages.filter((page) => page.textItems.length === 0 || angleOf(page) !== 0);
  if (odd.length === 0) return pages;
  const parser = await openParser({
    ...options,
    extractContentBounds: true,
    targetPages: odd.map(({ pageNum }) => pageNum).join(),
    pageOrientationCorrections: odd.map((page) => ({ page: page.pageNum, angle: angleOf(page) })),
  });
  const again = await parser.parse(pdf).finally(() => parser.free());
  return pages.map((page) => again.pages.find(({ pageNum }) => pageNum === page.pageNum) ?? page);
}

function isPicture({ contentBounds: bounds, width, height }: ParsedPage): boolean {
  return bounds !== undefined && bounds.width * bounds.height > (width * height) / 4;
}

export async function readPdf(pdf: Buffer, url: string): Promise<Content> {
  if (hasBrokenContent(pdf)) throw new UnreadableError('damaged', 'the PDF is damaged (a page cannot be unpacked)');
  const { makers, ...info } = infoOf(pdf);
  const options = { ...LAYOUT, extractVectorGraphics: DRAWS_RULES.test(makers) || TEX.test(makers) };
  const fonts = new Fonts();
  const [pages, links, scannedPages]: [PdfPage[], DocumentLink[][], number[]] = [[], [], []];
  for await (const found of batchesOf(pdf, options)) {
    const batch = await withSecondLook(pdf, found, options);
    if (DRAWS_RULES.test(makers)) batch.forEach(readRuledTables);
    if (TEX.test(makers)) batch.forEach(readUnderscores);
    for (const { textItems } of batch) fonts.learn(textItems);
    for (const parsed of batch) {
      const areas = linkAreasOf(parsed, url);
      pages.push(readPage(parsed, fonts, areas));
      links.push(linksOf(parsed, areas));
      if (isPicture(parsed) && parsed.textItems.length === 0) scannedPages.push(parsed.pageNum);
    }
  }
  if (pages.every(({ lines }) => lines.length === 0))
    throw new UnreadableError('scanned', 'the PDF has no text: it is scanned or blank, and there is no OCR');
  return { info, ...writeMarkdown(blocksOf(pages), pages.length), links: links.flat(), scannedPages };
}

export async function readLinks(pdf: Buffer, url: string): Promise<PdfLinks> {
  const links: DocumentLink[][] = [];
  // A PDF without links is still opened, to learn whether it is damaged.
  for await (const pages of batchesOf(pdf, mayHaveLinks(pdf) ? {} : { maxPages: 1 }))
    for (const page of pages) links.push(linksOf(page, linkAreasOf(page, url)));
  return { links: links.flat() };
}
