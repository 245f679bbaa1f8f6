import type { HeaderPairs } from '../../api/records.js';
import type { FetchResponse } from '../../model/fetching.js';
import { escapedByte } from '../../model/url/escapes.js';

const READ_BY_ENGINE = new Set([
  'content-type',
  'content-encoding',
  'content-length',
  'content-range',
  'location',
  'refresh',
  'retry-after',
  'date',
  'etag',
  'last-modified',
  'x-robots-tag',
  'referrer-policy',
]);

/** These headers hold one value, which may itself have commas. */
const FIRST_COUNTS = new Set(['location', 'refresh', 'retry-after', 'date', 'etag', 'last-modified', 'content-length']);

function percentEncoded(latin1: string): string {
  return latin1.replace(/[\x80-\xff]/g, escapedByte);
}

/** `trimEnd` would also take the byte A0, with which UTF-8 ends an "à". */
function trimmed(value: string): string {
  let end = value.length;
  while (value[end - 1] === ' ' || value[end - 1] === '\t') end--;
  return value.slice(0, end);
}

/** Fills in a response's headers and cookies. In `raw`, names and values alternate. */
export function readHeaders(response: FetchResponse, raw: string[], more: 'all' | string[]): void {
  const { headers } = response;
  for (let index = 0; index < raw.length; index += 2) {
    const name = raw[index].toLowerCase();
    if (more !== 'all' && name !== 'set-cookie' && !READ_BY_ENGINE.has(name) && !more.includes(name)) continue;
    const value = trimmed(raw[index + 1]);
    if (name === 'set-cookie') {
      response.setCookies ??= [];
      response.setCookies.push(value);
    } else if (!Object.hasOwn(headers, name)) {
      headers[name] = name === 'location' || name === 'refresh' ? percentEncoded(value) : value;
    } else if (!FIRST_COUNTS.has(name)) {
      headers[name] += (name === 'x-robots-tag' ? '\n' : ', ') + value;
    }
  }
}

export function pairsOf(raw: string[]): HeaderPairs {
  return Array.from({ length: raw.length / 2 }, (_, index) => [raw[2 * index], raw[2 * index + 1]]);
}
