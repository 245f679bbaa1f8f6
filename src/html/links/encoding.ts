import { isAscii, isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';
import { Token } from './html/codes.js';
import { Name } from './html/Name.js';
import { Tokenizer } from './html/Tokenizer.js';

export const UTF_8 = 'UTF-8';

const require = createRequire(import.meta.url);
const utf8 = new TextDecoder();
/** How far a browser looks for a declaration before it starts to parse. */
const PRESCAN_BYTES = 1024;
const USUAL_HEAD_BYTES = 4096;

let library: typeof import('@exodus/bytes/encoding.js') | undefined;

/** The Encoding standard's own tables, which Node's differ from. Most crawls never need them. */
export function encodings(): typeof import('@exodus/bytes/encoding.js') {
  library ??= require('@exodus/bytes/encoding.js') as typeof import('@exodus/bytes/encoding.js');
  return library;
}

function named(label: string | undefined): string | undefined {
  if (label === undefined) return undefined;
  return /^utf-8$/i.test(label) ? UTF_8 : (encodings().labelToName(label) ?? undefined);
}

function charsetIn(contentType: string | undefined): string | undefined {
  const found = contentType && /charset\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s;,]+))/i.exec(contentType);
  return found ? (found[1] ?? found[2] ?? found[3]) : undefined;
}

function encodingOfMeta(tag: Tokenizer): string | undefined {
  const charset = tag.value(Name.CHARSET);
  const isPragma = charset === undefined && tag.value(Name.HTTP_EQUIV)?.toLowerCase() === 'content-type';
  return named(isPragma ? charsetIn(tag.value(Name.CONTENT)) : charset);
}

/** A browser also starts over for a declaration that comes late in the head. */
function metaEncoding(body: Buffer, bytes = USUAL_HEAD_BYTES): string | undefined {
  const tag = new Tokenizer(body.subarray(0, bytes));
  let token = tag.nextEncodingMeta(PRESCAN_BYTES);
  for (; token === Token.START_TAG; token = tag.nextEncodingMeta(PRESCAN_BYTES)) {
    const encoding = encodingOfMeta(tag);
    if (encoding) return encoding === 'x-user-defined' ? 'windows-1252' : encoding;
  }
  return token === Token.FINISHED && bytes < body.length ? metaEncoding(body, 8 * bytes) : undefined;
}

function declaredEncoding(body: Buffer, mime: string): string | undefined {
  const inMeta = mime === 'text/html' ? metaEncoding(body) : undefined;
  const pattern = mime === 'text/css' ? /^@charset "([^"]*)";/ : /^\s*<\?xml[^>]*?encoding\s*=\s*["']([^"']*)/;
  const encoding = inMeta ?? named(pattern.exec(body.toString('latin1', 0, PRESCAN_BYTES))?.[1]);
  // What could be read as ASCII is not UTF-16, whatever it says.
  return encoding?.startsWith('UTF-16') ? UTF_8 : encoding;
}

/** The encoding that a byte order mark names. */
export function markedEncoding({ 0: first, 1: second, 2: third }: Buffer): string | undefined {
  if (first === 0xef && second === 0xbb && third === 0xbf) return UTF_8;
  if (first === 0xff && second === 0xfe) return 'UTF-16LE';
  return first === 0xfe && second === 0xff ? 'UTF-16BE' : undefined;
}

/** The encoding that a browser is told: by byte order mark, then header, then the body's own word. */
export function statedEncoding(body: Buffer, mime: string, contentType: string | undefined): string | undefined {
  return markedEncoding(body) ?? named(charsetIn(contentType)) ?? declaredEncoding(body, mime);
}

/** The encoding that a browser would choose. A style sheet that states none takes that of what loads it. */
export function sniffEncoding(body: Buffer, mime: string, contentType?: string, referrerEncoding?: string): string {
  const stated = statedEncoding(body, mime, contentType);
  if (stated !== undefined) return stated;
  if (mime === 'text/css') return named(referrerEncoding) ?? UTF_8;
  return (mime === 'text/html' || mime === 'text/plain') && !isUtf8(body) ? 'windows-1252' : UTF_8;
}

export function readsAsUtf8(body: Buffer, encoding: string): boolean {
  return encoding === UTF_8 || (!/^(?:UTF-16|ISO-2022|replacement)/.test(encoding) && isAscii(body));
}

export function decode(body: Buffer, encoding: string): string {
  return encoding === UTF_8 ? utf8.decode(body) : encodings().legacyHookDecode(body, encoding);
}

/** Escapes the query of `href` as a page in a legacy encoding does. The rest of a URL is always UTF-8. */
export function withEncodedQuery(href: string, encoding: string): string {
  if (encoding.startsWith('UTF-')) return href;
  const [, before, query, after] = /^([^?#]*)([^#]*)(.*)$/s.exec(href) as RegExpExecArray;
  if (!/[\u0080-\uffff]/.test(query) || /^\s*(?!https?:|ftp:)[a-z][a-z\d+.-]*:/i.test(before)) return href;
  const { percentEncodeAfterEncoding } = require('@exodus/bytes/whatwg.js') as typeof import('@exodus/bytes/whatwg.js');
  const typed = (after ? query : query.replace(/(?<=[^\0- ])[\0- ]+$/, '')).replace(/[\t\n\r]/g, '');
  return before + percentEncodeAfterEncoding(encoding, typed, ' "#\'<>') + after;
}
