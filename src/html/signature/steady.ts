import { hash } from 'node:crypto';
import { crc32 } from 'node:zlib';
import type { PageSignature } from '../../model/rows.js';
import { tokenNamesIn } from '../../model/url/addressKey.js';

const HINTS = ['canonical', 'nonce', 'csrf'];

/** Whether a page seems to be made anew for each request. Its `body` is searched only if given, since that is dear. */
export function mayVary(url: string, head: string, body: Buffer | undefined): boolean {
  if (HINTS.some((hint) => head.includes(hint)) || tokenNamesIn(url).length > 0) return true;
  return body !== undefined && (body.includes('_token') || body.includes('csrf'));
}

const COMMENT = '<!--[^<>]{0,500}-->';
const NONCE = /(?<![a-z])nonce["']?\s{0,2}[=:]\s{0,2}["'][^"'<>]{0,200}/.source;
const TOKEN_FIELD =
  /<(?:input|meta)\s[^<>]{0,300}?(?:og:url|twitter:url|token|csrf|nonce|viewstate|sectok|form_key|build_id)[^<>]*>/
    .source;
/** The time, in seconds or milliseconds, at the end of a `src`, where it keeps a beacon out of caches. */
const CACHE_BUSTER = /[?&;](?:(?:_|t|ts|time)=)?[12]\d{9}(?:\d{3})?"(?<=src="[^"<>]{0,300}")/.source;
const VOLATILE = new RegExp(`${COMMENT}|${NONCE}|${TOKEN_FIELD}|${CACHE_BUSTER}`, 'gi');

/** 132 bits. */
export function hashOf(content: string | Uint8Array): string {
  return hash('sha256', content, 'base64url').slice(0, 22);
}

/** What a page is known by without what is volatile and its URL's tokens. Nothing if it has none of them. */
export function steadySignature(
  html: string,
  url: string,
  hasRecords: boolean,
): Pick<PageSignature, 'content' | 'steadyHash'> {
  let steady = html.replace(VOLATILE, '');
  for (const name of tokenNamesIn(url)) steady = steady.replace(new RegExp(`[?&;]${name}=[\\w-]{16,}`, 'g'), '');
  if (steady.length === html.length) return {};
  return { content: crc32(steady), steadyHash: hasRecords ? hashOf(steady) : undefined };
}
