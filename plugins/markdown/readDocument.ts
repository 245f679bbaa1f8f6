import { type Page, pageMarkdown, select, textOf } from '../../src/index.js';
import { followFrames } from '../frames/followFrames.js';
import {
  DOCUMENTS,
  type MarkdownConfig,
  type MarkdownDocument,
  MOST_CHARACTERS,
  OUTLINES,
  UNMATCHED,
} from './records.js';

/** A page with more words than this is worth keeping, although it sends the reader on. */
const MOST_WORDS_OF_A_REDIRECT = 30;
const NOINDEX = /\bnoindex\b/i;

function oneLine(text: string | undefined): string | null {
  const line = (text ?? '').replace(/[\s\p{Cc}]+/gu, ' ').trim();
  return line.slice(0, MOST_CHARACTERS).replace(/\p{Cs}$/u, '') || null;
}

function metaOf(page: Page): Map<string, string> {
  const contents = new Map<string, string>();
  for (const { attribs } of select(page.root, 'meta[content]').reverse()) {
    const name = attribs.name ?? attribs.property ?? attribs['http-equiv'];
    if (name && attribs.content.trim()) contents.set(name.trim().toLowerCase(), attribs.content);
  }
  return contents;
}

function titleOf(page: Page): string | undefined {
  const title = select(page.root, 'title').find(({ namespace }) => !namespace?.endsWith('/svg'));
  return title && textOf(title);
}

export function readDocument(page: Page, config: MarkdownConfig): void {
  const { url } = page;
  const content = pageMarkdown(page.root, { select: config.select ?? undefined });
  const { markdown, headings, frames, words } = content;
  followFrames(page);
  const meta = metaOf(page);

  if (words <= MOST_WORDS_OF_A_REDIRECT && /^\s*\d\s*[;,]\s*\S/.test(meta.get('refresh') ?? '')) return;

  for (const frame of frames) page.follow(frame);
  const language = select(page.root, 'html')[0]?.attribs.lang || meta.get('content-language');
  const document: MarkdownDocument = {
    url,
    type: 'html',
    title: oneLine(titleOf(page)) ?? oneLine(meta.get('og:title')) ?? oneLine(headings[0]?.text) ?? url,
    description: oneLine(meta.get('description') ?? meta.get('og:description')),
    author: content.author,
    date: content.date,
    language: oneLine(language ?? page.headers['content-language']),
    words,
    markdown,
  };
  page.emit(DOCUMENTS, document);
  page.emit(OUTLINES, {
    url,
    headings,
    noindex: NOINDEX.test(`${meta.get('robots')} ${page.headers['x-robots-tag']}`),
  });
  if (config.select !== null && content.guessed) page.emit(UNMATCHED, { url });
}
