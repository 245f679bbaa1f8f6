import { convertDocument, type Page } from '../../src/index.js';
import { countWords } from './readDocument.js';
import { DOCUMENTS, type MarkdownDocument, OUTLINES } from './records.js';

/** Reads a PDF, Office, EPUB, text or Markdown file. */
export async function readFile(page: Page): Promise<void> {
  const { url } = page;
  const converted = await convertDocument(page);
  if (converted.problem) return page.reportGap(converted.reason);
  const { type, title, author, date, language, markdown, headings } = converted;
  const words = countWords(markdown);
  const document: MarkdownDocument = { url, type, title, description: null, author, date, language, words, markdown };
  page.emit(DOCUMENTS, document);
  page.emit(OUTLINES, { url, headings, noindex: /\bnoindex\b/i.test(page.headers['x-robots-tag'] ?? '') });
}
