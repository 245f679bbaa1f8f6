import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { ConvertedDocument, DocumentSource, DocumentType, UnreadableDocument } from '../api/documents.js';
import { codeOf, messageOf } from '../api/errors.js';
import type { MarkdownHeading } from '../api/page.js';
import { decode, sniffEncoding } from '../html/links/encoding.js';
import { documentTypeOf, fileNameOf } from './types.js';

const wasmOf = (name: string): Buffer => readFileSync(createRequire(import.meta.url).resolve(name));

async function pagesOf({ body, headers }: DocumentSource, type: DocumentType): Promise<string[]> {
  if (type === 'text' || type === 'markdown')
    return [decode(body, sniffEncoding(body, 'text/plain', headers?.['content-type']))];
  if (type === 'pdf') {
    const { initSync, LiteParse } = await import('@llamaindex/liteparse-wasm');
    initSync({ module: wasmOf('@llamaindex/liteparse-wasm/liteparse_wasm_bg.wasm') });
    const { pages } = await new LiteParse({ ocrEnabled: false, quiet: true, outputFormat: 'markdown' }).parse(body);
    return pages.map(({ markdown }) => markdown);
  }
  const { initSync, toMarkdownBytes } = await import('@firecrawl/anydoc-wasm');
  initSync({ module: wasmOf('@firecrawl/anydoc-wasm/anydoc_wasm_bg.wasm') });
  return [toMarkdownBytes(body, type)];
}

export async function convert(source: DocumentSource): Promise<ConvertedDocument | UnreadableDocument> {
  const type = documentTypeOf(source);
  if (!type) return { type, problem: 'unsupported', reason: `${source.mime ?? 'the file'} is no kind of document` };
  let pages: string[];
  try {
    pages = await pagesOf(source, type);
  } catch (error) {
    return { type, problem: codeOf(error) === 'encrypted' ? 'encrypted' : 'damaged', reason: messageOf(error) };
  }
  let markdown = '';
  const headings: MarkdownHeading[] = [];
  for (const [at, page] of pages.entries()) {
    const fragment = type === 'pdf' ? `page=${at + 1}` : null;
    for (const { 1: marks, 2: text, index } of page.matchAll(/^(#{1,6}) (.*)/gm))
      headings.push({ level: marks.length, text, fragment, offset: markdown.length + index });
    markdown += `${page}\n\n`;
  }
  const title = headings[0]?.text ?? fileNameOf(source);
  return { type, title, author: null, date: null, language: null, markdown: markdown.trimEnd(), headings, links: [] };
}
