// Several requests may go to one URL. Each has a row of its own, which is found by its key.
import { createHash } from 'node:crypto';
import type { Method } from '../api/records.js';
import type { Request } from './fetching.js';
import { originOf } from './url/target.js';

/** What a request has beside its URL. A plain GET has none of it. */
export interface RequestDetails {
  method: Method;
  body?: string;
  /** By lower-case name. */
  headers: Record<string, string>;
  /** Tells the request from others to the same URL. Absent for the URL's own GET. */
  digest?: string;
}

export const FORM_TYPE = 'application/x-www-form-urlencoded';

/** A row's URL has no fragment but a hash route, which no digest looks like. So keys cannot collide. */
export function keyOf(url: string, request: Pick<RequestDetails, 'digest'> | undefined): string {
  return request?.digest === undefined ? url : `${url}#${request.digest}`;
}

export function keyOfRow({ url, notes }: { url: string; notes: { request?: RequestDetails } }): string {
  return keyOf(url, notes.request);
}

export function digestOf(...parts: unknown[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 20);
}

/** The digest of one of several requests that are alike, and differ only in what came before them. */
export function digestAfter(alike: string, ...before: unknown[]): string {
  return `${alike.split('.')[0]}.${digestOf(...before)}`;
}

/** Whether the digest comes from `digestAfter`. The page that leads to such a request is read in each run. */
export function isSequenced({ digest }: RequestDetails): boolean {
  return digest?.includes('.') === true;
}

function isJson(text: string): boolean {
  try {
    return /^\s*[[{]/.test(text) && JSON.parse(text) !== undefined;
  } catch {
    return false;
  }
}

/** The type of a body for which no header names one. */
export function guessedType(body: string): string {
  return isJson(body) ? 'application/json' : FORM_TYPE;
}

/** `headers` have lower-case names. */
export function detailsOf(
  method: Request['method'],
  body?: string,
  headers: RequestDetails['headers'] = {},
): RequestDetails {
  return method === 'GET' ? { method, headers } : { method, body, headers, digest: digestOf(method, body ?? '') };
}

/** The request for a starting point, given `jspider.data`. */
export function startingRequest(data: string | null): RequestDetails | undefined {
  return data === null ? undefined : detailsOf('POST', data);
}

interface Redirected {
  url: string;
  status: number | null;
  referrer: string | null;
  notes: { request?: RequestDetails };
}

/** The request for a redirect's target (RFC 9110, 15.4). Another origin gets no header but the body's type. */
export function requestAfterRedirect(
  { url, status, referrer, notes }: Redirected,
  to: string,
): RequestDetails | undefined {
  if (!notes.request) return undefined;
  const { method, body, digest } = notes.request;
  const becomesGet = method === 'GET' || status === 303 || (method === 'POST' && (status === 301 || status === 302));
  const isKept = (name: string): boolean =>
    name.startsWith('content-') ? !becomesGet : originOf(to) === originOf(url) && !(becomesGet && name === 'origin');
  const headers = Object.fromEntries(Object.entries(notes.request.headers).filter(([name]) => isKept(name)));
  if (!becomesGet) return { method, body, headers, digest };
  // A form that leads back to its own page has changed what that page shows.
  const leadsBack = method !== 'GET' && referrer !== null && (to === url || to === referrer);
  if (leadsBack) return { method: 'GET', headers, digest: digestAfter(digest as string, 'GET', digest) };
  return Object.keys(headers).length > 0 ? { method: 'GET', headers } : undefined;
}

/** The key of the row to which a row redirects. */
export function redirectKeyOf(row: Redirected, to: string): string {
  return keyOf(to, requestAfterRedirect(row, to));
}
