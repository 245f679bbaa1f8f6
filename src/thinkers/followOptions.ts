// Checks what a plugin hands to `page.follow`, so that a mistake is the plugin's error and not a failed request.

import type { RequestOptions } from '../api/page.js';
import type { Method } from '../api/records.js';
import { HEADER_NAME } from '../model/headers.js';
import { detailsOf, FORM_TYPE, type RequestDetails } from '../model/requests.js';

export const LINK_OPTIONS = ['data', 'checkOnly', 'kind', 'probe', 'required'];
export const REQUEST_OPTIONS = [...LINK_OPTIONS, 'method', 'body', 'headers'];

const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'];
const OF_THE_CONNECTION = /^(host|content-length|transfer-encoding|connection|keep-alive|upgrade|expect|te)$/i;

function headersOf(given: NonNullable<RequestOptions['headers']>): Record<string, string> {
  const pairs = given instanceof Headers || given instanceof Map ? [...given] : Object.entries(given);
  for (const [name, value] of pairs) {
    if (OF_THE_CONNECTION.test(name)) throw new TypeError(`page.follow cannot set ${name}, which jspider sets itself`);
    const isLine = ['string', 'number'].includes(typeof value) && !/[^\t -~\u0080-\uffff]/.test(value);
    if (!HEADER_NAME.test(name) || !isLine) {
      throw new TypeError(`page.follow needs headers as names with one line of text each, and "${name}" is not`);
    }
  }
  return Object.fromEntries(pairs.map(([name, value]) => [name.toLowerCase(), String(value)]));
}

function bodyOf(body: NonNullable<RequestOptions['body']>): [text: string, type?: string] {
  if (typeof body === 'string') return [body];
  if (body instanceof URLSearchParams) return [body.toString(), FORM_TYPE];
  if (Array.isArray(body) || [Object.prototype, null].includes(Object.getPrototypeOf(body))) {
    return [JSON.stringify(body), 'application/json'];
  }
  throw new TypeError('page.follow needs a body as text, as URLSearchParams, or as an object or list to send as JSON');
}

/** Undefined for a plain GET. */
export function requestOf(options: RequestOptions): RequestDetails | undefined {
  const [body, type] = options.body === undefined || options.body === null ? [] : bodyOf(options.body);
  const method = String(options.method ?? (body === undefined ? 'GET' : 'POST')).toUpperCase();
  if (!METHODS.includes(method)) throw new TypeError(`page.follow sends ${METHODS.join(', ')}, and not ${method}`);
  if (method === 'GET' && body !== undefined) throw new TypeError('page.follow cannot send a body with GET');
  if (method === 'GET' && !options.headers) return undefined;
  return detailsOf(method as Method, body, {
    ...(type && { 'content-type': type }),
    ...headersOf(options.headers ?? {}),
  });
}
