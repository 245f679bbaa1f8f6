import { convertDocument, countWords, type Page } from '../../src/index.js';

import { DOCUMENTS, type MarkdownConfig, type MarkdownDocument, OUTLINES } from './records.js';

/** What a site writes for programs: its rules, its list of pages, and its pages once more. */
const FOR_PROGRAMS = /\/(?:robots|llms(?:-\w+)?|sitemap[\w-]*)\.txt$|\/_sources\/.*\.txt$/;
const MOST_NAMED_PAGES = 10;

function listOf(pages: number[]): string {
  const more = pages.length > MOST_NAMED_PAGES ? ` and ${pages.length - MOST_NAMED_PAGES} more` : '';
  return `${pages.length === 1 ? 'page' : 'pages'} ${pages.slice(0, MOST_NAMED_PAGES).join(', ')}${more}`;
}

/** Reads a PDF, Office, EPUB, text or Markdown file. */
export async function readFile(page: Page, config: MarkdownConfig): Promise<void> {
  const { url } = page;
  if (config.pages === 'content' && url !== page.baseUrl && FOR_PROGRAMS.test(url)) return;
  const converted = await convertDocument(page, { timeout: Number.POSITIVE_INFINITY });
  if (converted.problem) {
    const definite = converted.problem !== 'damaged' && converted.problem !== 'oversized';
    return page.reportUnreadable(converted.reason, { definite });
  }
  const { type, title, author, date, language, markdown, headings, links, pageOffsets, scannedPages = [] } = converted;
  if (markdown === '') return page.reportUnreadable('the file has no text', { definite: true });
  if (scannedPages.length > 0) page.warn(`${url} has only pictures on ${listOf(scannedPages)}, and there is no OCR.`);
  for (const link of links) if (page.isBaseSite(link.url)) page.follow(link.url);
  const words = countWords(markdown.replace(/\]\([^\s()]*\)/g, ''));
  const document: MarkdownDocument = { url, type, title, description: null, author, date, language, words, markdown };
  page.emit(DOCUMENTS, document);
  const noindex = /\bnoindex\b/i.test(page.headers['x-robots-tag'] ?? '');
  page.emit(OUTLINES, { url, headings, noindex, pages: pageOffsets });
}
