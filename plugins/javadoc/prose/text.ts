// Text from fragments of HTML, by a few passes of regular expressions: a parser's events cost several times as much.
import { decodeHTML } from 'entities/decode';

const PARAGRAPHS = 'p|div|h[1-6]|ul|ol|dl|table|blockquote|section|hr|figure|details|pre';
const LINES = 'br|li|dt|dd|tr|caption|summary';
const CELLS = 'td|th';
const BLOCKS = `(?:${PARAGRAPHS}|${LINES}|${CELLS})(?=[\\s/>])`;
const UNQUOTED = `[^<>"']*`;
const REST_OF_TAG = `(?:${UNQUOTED}(?:(?:"[^"]*"|(?<== ?)'[^']*')${UNQUOTED})*|[^<>]*)>`;

/** What follows the `<` of markup whose content is no part of the text. */
const UNSEEN = [
  '!--[^]*?(?:-->|$)',
  'script\\b[^]*?(?:</script>|$)',
  'style\\b[^]*?(?:</style>|$)',
  'button\\b[^]*?(?:</button>|$)',
  'sup[^<>]*>(?:<a [^<>]*>)?(?:PREVIEW|RESTRICTED)(?:</a>)?</sup>',
  'span class="permits-note">[^<]*',
].join('|');

const UNSEEN_MARKUP = new RegExp(`<(?:${UNSEEN})`, 'gi');
const ANY_TAG = new RegExp(`<(?:${UNSEEN}|/?[a-z]${REST_OF_TAG})`, 'gi');
const INLINE_TAG = new RegExp(`<(?:${UNSEEN}|/?(?!${BLOCKS})[a-z]${REST_OF_TAG})`, 'gi');
const BLOCK_TAGS = new RegExp(` ?(?:</?${BLOCKS}${REST_OF_TAG} ?)+`, 'gi');
const PARAGRAPH_TAG = new RegExp(`</?(?:${PARAGRAPHS})\\b`, 'i');
const LINE_TAG = new RegExp(`</?(?:${LINES})\\b`, 'i');
const PREFORMATTED = /<pre\b[^<>]*>(.*?)(?:<\/pre>|$)/is;
const SPACES = /[\n\t][ \n\t]*| [ \n\t]+/g;

export function decode(text: string): string {
  return text.includes('&') ? decodeHTML(text).replaceAll('\u00a0', ' ') : text;
}

export const withoutUnseen = (html: string): string => html.replace(UNSEEN_MARKUP, '');

/** The text with its white space as it stands. */
export const codeText = (html: string): string => decode(html.replace(ANY_TAG, '').replaceAll('&nbsp;', ' '));

function breakFor(tags: string): string {
  if (PARAGRAPH_TAG.test(tags)) return '\n\n';
  return LINE_TAG.test(tags) ? '\n' : '\t';
}

function flowingText(html: string): string {
  const text = html.replace(INLINE_TAG, '').replace(SPACES, ' ');
  return decode(text.includes('<') ? text.replace(BLOCK_TAGS, breakFor) : text).trim();
}

/** The lines of a `pre`, without empty ones at either end. */
const preformattedText = (html: string): string =>
  codeText(html.replace(/<br\s*\/?>/gi, '\n'))
    .replace(/^\s*\n/, '')
    .trimEnd();

/** Paragraphs are parted by an empty line, items and rows by a line end, cells by a tab. Null where there is no text. */
export function plainText(html: string): string | null {
  if (!html.includes('<')) return decode(html.replace(SPACES, ' ')).trim() || null;
  if (!PREFORMATTED.test(html)) return flowingText(html) || null;
  const parts = html.split(PREFORMATTED).map((part, index) => (index % 2 ? preformattedText(part) : flowingText(part)));
  return parts.filter(Boolean).join('\n\n') || null;
}
