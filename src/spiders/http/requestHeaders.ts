import type { HeaderPairs } from '../../api/records.js';
import type { FetchRequest } from '../../model/fetching.js';
import { asSent, isCredentialHeader } from '../../model/headers.js';
import { refererFor } from '../../model/referer.js';

const ACCEPT = 'text/html,application/xhtml+xml,*/*;q=0.8';
const CODINGS = 'gzip, deflate, br';

/** A header copied from a browser asks for codings that cannot be decoded here, such as zstd. */
function decodable(accepted: string): string {
  const codings = accepted.split(',').filter((coding) => /^\s*((x-)?gzip|deflate|br|identity)\s*(;|$)/i.test(coding));
  return codings.join(',').trim() || CODINGS;
}

/** A cookie that the site has set replaces a configured one of the same name. */
function mergeCookies(configured: string, fromJar: string): string {
  const nameOf = (cookie: string): string => cookie.split('=')[0].trim();
  const names = fromJar.split(';').map(nameOf);
  const kept = configured.split(';').filter((cookie) => cookie.trim() !== '' && !names.includes(nameOf(cookie)));
  return [...kept.map((cookie) => cookie.trim()), fromJar].join('; ');
}

/** The headers that are ours, and no secret. Names and values alternate. */
function defaultHeaders({ site, referrer, url }: FetchRequest): string[] {
  const headers = ['User-Agent', asSent(site.userAgent), 'Accept', ACCEPT, 'Accept-Encoding', CODINGS];
  const referer = refererFor(referrer, url);
  if (referer !== undefined) headers.push('Referer', referer);
  return headers;
}

/** The place of a name, or else the end. */
function placeOf(headers: string[], name: string): number {
  let at = 0;
  while (
    at < headers.length &&
    (headers[at].length !== name.length || headers[at].toLowerCase() !== name.toLowerCase())
  )
    at += 2;
  return at;
}

function set(headers: string[], name: string, value: string | undefined): void {
  if (value !== undefined) headers.splice(placeOf(headers, name), 2, name, value);
}

/** All of a request's headers, of which a later one replaces an earlier one. Names and values alternate. */
export function requestHeaders(request: FetchRequest, proxyLogin?: string): string[] {
  const { site, cookie, withheld } = request;
  const headers = defaultHeaders(request);
  for (const name in site.secretHeaders) {
    const isWithheld = withheld === 'credentials' ? isCredentialHeader(name) : withheld === name.toLowerCase();
    if (!isWithheld) set(headers, name, asSent(site.secretHeaders[name]));
  }
  const configured = cookie && headers[placeOf(headers, 'Cookie') + 1];
  set(headers, 'Cookie', configured ? mergeCookies(configured, cookie) : cookie);
  set(headers, 'Proxy-Authorization', proxyLogin);
  set(headers, 'If-None-Match', request.etag);
  set(headers, 'If-Modified-Since', request.lastModified);
  for (const name in request.headers) set(headers, name, asSent(request.headers[name]));
  const accepted = placeOf(headers, 'Accept-Encoding') + 1;
  if (headers[accepted] !== CODINGS) headers[accepted] = decodable(headers[accepted]);
  return headers;
}

/** Those of the headers that were sent which may be stored. */
export function storableHeaders(request: FetchRequest, sent: HeaderPairs): HeaderPairs {
  const defaults = defaultHeaders(request);
  return sent.filter(
    ([name, value]) =>
      defaults[placeOf(defaults, name) + 1] === value || (request.body !== undefined && /^content-type$/i.test(name)),
  );
}
