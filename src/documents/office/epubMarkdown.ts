// A book's chapters are web pages, and get the converter of those.
import { posix } from 'node:path';
import { unescape as percentDecode } from 'node:querystring';
import { decode, sniffEncoding } from '../../html/links/encoding.js';
import { markdownOf } from '../../html/markdown/index.js';
import { parsePage } from '../../html/select/parsePage.js';
import { UnreadableError } from '../UnreadableError.js';
import type { Package } from './Package.js';
import { allAttributes } from './xml.js';

/** A link within the book gets a scheme that is not kept. */
const BASE = 'epub:/';
/** XHTML may close any element in its start tag. */
const SELF_CLOSED = /<(?!br\b)([\w:-]+)((?:\s[^<>]*)?)\/>/g;
/** Only a style sheet may raise it. */
const NOTE_MARK = /(?<!<sup>)<a\s[^<>]*epub:type="noteref"[^<>]*>([^<>]{1,10})<\/a>/g;

async function chaptersOf(parts: Package): Promise<string[]> {
  const file = allAttributes(await parts.text('META-INF/container.xml'), 'rootfile')[0]?.['full-path'] ?? '';
  const xml = await parts.text(file);
  const hrefs = new Map(allAttributes(xml, 'item').map(({ id, href }) => [id, href]));
  return allAttributes(xml, 'itemref').map(({ idref }) =>
    posix.join(posix.dirname(file), percentDecode(hrefs.get(idref) ?? idref ?? '')),
  );
}

export async function epubMarkdown(parts: Package): Promise<string> {
  const chapters = await chaptersOf(parts);
  if (chapters.length === 0) throw new UnreadableError('damaged', 'the EPUB file is damaged (it lists no chapter)');
  const locked = allAttributes(await parts.text('META-INF/encryption.xml'), 'CipherReference');
  if (locked.some(({ URI = '' }) => chapters.includes(percentDecode(URI))))
    throw new UnreadableError('encrypted', 'the EPUB file is encrypted');
  const texts: string[] = [];
  for (const name of new Set(chapters)) {
    if (!parts.has(name)) throw new UnreadableError('damaged', `the EPUB file is damaged (${name} is missing)`);
    const bytes = await parts.read(name);
    if (!bytes) throw new UnreadableError('oversized', `the EPUB file is too large (${name})`);
    const html = decode(bytes, sniffEncoding(bytes, 'application/xhtml+xml', undefined))
      .replace(SELF_CLOSED, '<$1$2></$1>')
      .replace(NOTE_MARK, '<sup>$1</sup>');
    texts.push(markdownOf(parsePage(html, BASE)).markdown);
  }
  return texts.filter(Boolean).join('\n\n');
}
