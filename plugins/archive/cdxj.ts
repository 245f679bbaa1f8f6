// Lines of a CDXJ index (specs.webrecorder.net/cdxj/0.1.0), with a POST's body as replay tools put it into a query.

import { type Exchange, headerOf } from '../warc/exchanges.js';
import type { Place } from '../warc/writeWarc.js';

const MULTIPART_FIELD = /name="([^"]+)"\r\n\r\n(.*)/g;

/** A name that comes again is numbered: `id`, `id.2_`, `id.3_`. */
function jsonQuery(json: string): string {
  const [query, counts] = [new URLSearchParams(), new Map<string, number>()];
  const add = (name: string, value: unknown): void => {
    if (Array.isArray(value)) for (const item of value) add(name, item);
    else if (typeof value === 'object' && value !== null) for (const entry of Object.entries(value)) add(...entry);
    else if (value !== '') {
      const count = (counts.get(name) ?? 0) + 1;
      counts.set(name, count);
      query.append(count > 1 ? `${name}.${count}_` : name, String(value));
    }
  };
  try {
    add('', JSON.parse(json));
  } catch {
    // Replay tools, too, take nothing from a text that is no JSON.
  }
  return query.toString();
}

function queryOf({ requestBody: body = '', requestHeaders }: Exchange): string {
  const type = headerOf(requestHeaders, 'content-type')?.split(';')[0];
  if (type === 'application/x-www-form-urlencoded') return body;
  if (type === 'application/json' || type === 'text/plain') return jsonQuery(body);
  if (type !== 'multipart/form-data') return `__wb_post_data=${Buffer.from(body).toString('base64')}`;
  return new URLSearchParams(
    Array.from(body.matchAll(MULTIPART_FIELD), ([, name, value]): [string, string] => [name, value]),
  ).toString();
}

/** Replay tools look a URL up without `www`, and with its parameters sorted. */
function searchableUrl(url: string): string {
  const { hostname, port, pathname, search } = new URL(url.toLowerCase());
  const host = hostname
    .replace(/^www\d*\./, '')
    .split('.')
    .reverse()
    .join();
  return `${host}${port && `:${port}`})${pathname}${search && `?${search.slice(1).split('&').sort().join('&')}`}`;
}

export function cdxjLine(exchange: Exchange, { offset, length, payloadDigest }: Place, filename: string): string {
  const { url, method, mime, status, fetchedAt } = exchange;
  const post = method === 'GET' ? undefined : { method, requestBody: queryOf(exchange) };
  const key = post ? `${url}${url.includes('?') ? '&' : '?'}__wb_method=${method}&${post.requestBody}` : url;
  const fields = { url, mime, status, digest: payloadDigest, offset, length, filename, ...post };
  return `${searchableUrl(key)} ${new Date(fetchedAt).toISOString().replace(/\D/g, '')} ${JSON.stringify(fields)}\n`;
}
