import { readFile, stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import type { Body, Crawl, HeaderPairs, PluginContext } from '../../src/index.js';
import type { Payload } from './WarcRecord.js';

const LARGEST_IN_MEMORY = 1024 * 1024;
/** No secret stands in these as text, and they may be too large to search. */
const OPAQUE = /^(image\/(?!svg)|video\/|audio\/|font\/|application\/(zip|gzip|x-tar|x-iso))/;
const LARGEST_SEARCHED = 256 << 20;
/** A cookie that the server sets may be a login. The stored body is no longer in chunks. */
const LEFT_OUT = /^(set-cookie2?|(proxy-)?authentication-info|(proxy-)?authorization|transfer-encoding)$/i;

export interface Kept {
  /** Without a fragment. */
  url: string;
  method: string;
  body: Body;
}

/** A request and its response, cleared of secrets. */
export interface Exchange extends Omit<Body, 'file' | 'stream'>, Omit<Kept, 'body'> {
  mime: string;
  payload: Payload;
}

export function headerOf(headers: HeaderPairs, name: string): string | undefined {
  return headers.findLast(([key]) => key.toLowerCase() === name)?.[1];
}

const mimeOf = ({ responseHeaders }: Body): string =>
  headerOf(responseHeaders, 'content-type')?.split(';')[0].trim().toLowerCase() ?? '';

/** The crawl's responses, and then those that only pages in a browser have asked for. */
export async function* keptIn(crawl: Crawl, withEarlier: boolean): AsyncIterable<Kept> {
  for await (const { url, method, requestId, status, stale } of crawl.resources()) {
    const [document] = url.split('#');
    // A hash route is its document's, if that is kept.
    if (document !== url && (await crawl.resource(document))?.status === status) continue;
    const body = !withEarlier && (status === null || stale) ? undefined : await crawl.body(url, requestId);
    // After a failure, the store may still hold an earlier run's response.
    if (body && (withEarlier || body.status === status)) yield { url: document, method, body };
  }
  for await (const one of crawl.subrequests()) {
    const own = one.method === 'GET' ? await crawl.resource(one.url) : undefined;
    const isSame = own?.method === 'GET' && own.status === one.body.status && own.mime === mimeOf(one.body);
    if (!isSame || own.stale || !(await crawl.body(one.url))) yield one;
  }
}

/** Returns the function that makes a kept response fit to be shared. It answers undefined for one that cannot be. */
export async function clearer({
  redactor,
  log,
}: Pick<PluginContext, 'redactor' | 'log'>): Promise<(kept: Kept) => Promise<Exchange | undefined>> {
  const redact = await redactor();
  const clear = (text: string, encoding: BufferEncoding = 'utf8'): string =>
    redact?.(Buffer.from(text, encoding)).toString(encoding) ?? text;
  const cleared = (headers: HeaderPairs): HeaderPairs =>
    headers.flatMap(([name, value]) => (LEFT_OUT.test(name) ? [] : [[name, clear(value, 'latin1')]]));
  return async ({ url, method, body }) => {
    const [mime, { size }] = [mimeOf(body), await stat(body.file)];
    let payload: Payload = size > LARGEST_IN_MEMORY ? body.file : await readFile(body.file);
    let [length, headers] = [size, cleared(body.responseHeaders)];
    if (redact && size > 0 && !OPAQUE.test(mime)) {
      const decoded = size > LARGEST_SEARCHED ? undefined : await buffer(limited(body)).catch(() => undefined);
      if (!decoded) return void log.warn(`${clear(url)} is left out, since it could not be searched for secrets.`);
      const redacted = redact(decoded);
      if (redacted !== decoded) {
        [payload, length] = [redacted, redacted.length];
        headers = headers.filter(([name]) => name.toLowerCase() !== 'content-encoding');
      }
    }
    // A reader goes by Content-Length, so it must be that of the stored body.
    for (const pair of headers) if (pair[0].toLowerCase() === 'content-length') pair[1] = String(length);
    const { status, statusText, fetchedAt, requestBody } = body;
    return {
      url: clear(url),
      method,
      status,
      statusText,
      fetchedAt,
      mime,
      payload,
      requestBody: requestBody && clear(requestBody),
      requestHeaders: cleared(body.requestHeaders),
      responseHeaders: headers,
    };
  };
}

async function* limited(body: Body): AsyncIterable<Buffer> {
  let length = 0;
  for await (const chunk of body.stream('decoded')) {
    length += chunk.length;
    if (length > LARGEST_SEARCHED) throw new RangeError('too large');
    yield chunk;
  }
}
