import type { HeaderPairs } from '../../api/records.js';
import type { FetchRequest } from '../../model/fetching.js';
import { asSent, isCredentialHeader } from '../../model/headers.js';
import { refererFor } from '../../model/referer.js';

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

/** All of a request's headers, of which a later one replaces an earlier one, and those that may be stored. */
export function requestHeaders(request: FetchRequest, proxyLogin?: string): Record<'all' | 'open', HeaderPairs> {
  const { site, cookie, withheld } = request;
  const byName = new Map<string, HeaderPairs[number]>();
  const set = (name: string, value: string | undefined): void => {
    if (value !== undefined) byName.set(name.toLowerCase(), [name, value]);
  };
  set('User-Agent', asSent(site.userAgent));
  set('Accept', 'text/html,application/xhtml+xml,*/*;q=0.8');
  set('Accept-Encoding', CODINGS);
  set('Referer', refererFor(request.referrer, request.url));
  const defaults = [...byName.values()];
  for (const [name, value] of Object.entries(site.secretHeaders)) {
    const isWithheld = withheld === 'credentials' ? isCredentialHeader(name) : withheld === name.toLowerCase();
    if (!isWithheld) set(name, asSent(value));
  }
  const configured = byName.get('cookie');
  set('Cookie', cookie && configured ? mergeCookies(configured[1], cookie) : cookie);
  set('Proxy-Authorization', proxyLogin);
  set('If-None-Match', request.etag);
  set('If-Modified-Since', request.lastModified);
  for (const [name, value] of Object.entries(request.headers ?? {})) set(name, asSent(value));
  const accepted = byName.get('accept-encoding') as HeaderPairs[number];
  if (accepted[1] !== CODINGS) accepted[1] = decodable(accepted[1]);
  const all = [...byName.values()];
  return {
    all,
    open: all.filter(
      (pair) => defaults.includes(pair) || (request.body !== undefined && pair === byName.get('content-type')),
    ),
  };
}
