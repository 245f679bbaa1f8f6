import type { DocumentSource, UnreadableDocument } from '../api/documents.js';
import { decode, sniffEncoding } from '../html/links/encoding.js';
import { codeBlock, escapeHeading, escapeText } from '../html/markdown/escape.js';
import { fileNameOf } from '../model/body/documentTypes.js';
import type { Content, Info } from './Content.js';
import { withInertLinks } from './inertLinks.js';
import { outlineOf } from './outline.js';

const FRONT_MATTER = /^---[ \t]*\n(?=[\w-]+:)((?:.*\n){1,200}?)(?:---|\.\.\.)[ \t]*(?:\n+|$)/;
/** Columns, indents or drawings, which only a fence keeps. */
const LAID_OUT = /\S(?: {3}|\t)[ \t]{0,200}\S|^[ \t]*[-=+|*_]{4}|[{};]$/m;
/** Servers also send programs, logs and data as plain text. */
const PROSE_NAME = /^[^.]*$|\.(?:te?xt|rst)$/i;
const UNDERLINED = /^(\S.*)\n(={3,}|-{3,})$/;
const LIST_MARKER = /^(?:[-*+]|\d{1,3}[.)]) (?=\S)/;

function frontMatterOf(yaml: string): Info {
  const field = (name: string): string | undefined =>
    new RegExp(`^(?:${name}):[ \\t]+(["']?)([^\\s>|[{].*)\\1$`, 'm').exec(yaml)?.[2].replace(/\\(["\\])/g, '$1');
  return { title: field('title'), author: field('author'), date: field('date'), language: field('lang|language') };
}

function lineOf(line: string): string {
  const marker = LIST_MARKER.exec(line)?.[0] ?? '';
  return marker + escapeText(line.slice(marker.length).replace(/\s+/g, ' '), { startsLine: true });
}

function paragraphOf(text: string): string {
  const [, title, underline] = UNDERLINED.exec(text) ?? [];
  if (title) return `${underline.startsWith('=') ? '#' : '##'} ${escapeHeading(title)}`;
  if (LAID_OUT.test(text)) return codeBlock(text, '');
  return text
    .split('\n')
    .map((line) => lineOf(line.trim()))
    .join('\n');
}

/** Markdown that shows just the text. */
function fromPlainText(text: string): string {
  return text
    .split('\n')
    .map((line) => line.trimEnd())
    .join('\n')
    .split(/\n{2,}/)
    .map(paragraphOf)
    .join('\n\n');
}

export function readText(source: DocumentSource, type: 'text' | 'markdown'): Content | UnreadableDocument {
  const { body, url, headers } = source;
  const decoded = decode(body, sniffEncoding(body, 'text/plain', headers?.['content-type']));
  // Some servers call every file that they do not know text.
  if (decoded.includes('\0'))
    return { type: undefined, problem: 'unsupported', reason: 'the file is binary, and no text' };
  const text = decoded
    .replace(/\r\n?|\f/g, '\n')
    .replace(/[^\P{Cc}\n\t]/gu, '')
    .replace(/^\n+/, '')
    .trimEnd();
  if (type === 'text') {
    const isProse = PROSE_NAME.test(fileNameOf(source)) || !LAID_OUT.test(text);
    return { info: {}, ...outlineOf(isProse ? fromPlainText(text) : codeBlock(text, ''), url) };
  }
  const [frontMatter = '', yaml = ''] = FRONT_MATTER.exec(text) ?? [];
  return { info: frontMatterOf(yaml), ...outlineOf(text.slice(frontMatter.length), url, withInertLinks) };
}
