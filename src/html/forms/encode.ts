// The three ways in which a form's entries become text.
import { createHash } from 'node:crypto';
import { createRequire } from 'node:module';
import { UTF_8 } from '../links/encoding.js';
import type { Entry } from './entries.js';

const require = createRequire(import.meta.url);

/** The URL standard's application/x-www-form-urlencoded percent-encode set. */
const ESCAPED = ' !"#$%&\'()+,/:;<=>?@[\\]^`{|}~';

const withCrlf = (text: string): string => text.replace(/\r\n?|\n/g, '\r\n');

export function urlEncoded(entries: Entry[], encoding: string): string {
  const pairs = entries.map(({ name, value }): [string, string] => [withCrlf(name), withCrlf(value)]);
  if (encoding === UTF_8) return new URLSearchParams(pairs).toString();
  const { percentEncodeAfterEncoding } = require('@exodus/bytes/whatwg.js') as typeof import('@exodus/bytes/whatwg.js');
  const encode = (text: string): string => percentEncodeAfterEncoding(encoding, text, ESCAPED, true);
  return pairs.map((pair) => pair.map(encode).join('=')).join('&');
}

export function plainText(entries: Entry[]): string {
  return entries.map(({ name, value }) => `${withCrlf(name)}=${withCrlf(value)}\r\n`).join('');
}

/** The boundary comes from the content, so that the same form is always the same request. */
export function multipart(entries: Entry[]): { body: string; boundary: string } {
  const parts = entries.map(({ name, value, isFile }) => {
    const quoted = withCrlf(name).replace(/["\r\n]/g, encodeURIComponent);
    const file = isFile ? '; filename=""\r\nContent-Type: application/octet-stream' : '';
    return `Content-Disposition: form-data; name="${quoted}"${file}\r\n\r\n${withCrlf(value)}\r\n`;
  });
  const boundary = `----FormBoundary${createHash('sha256').update(parts.join('')).digest('hex').slice(0, 24)}`;
  return { body: `${parts.map((part) => `--${boundary}\r\n${part}`).join('')}--${boundary}--\r\n`, boundary };
}
