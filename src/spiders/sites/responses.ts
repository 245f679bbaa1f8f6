import type { FetchRequest, FetchResponse } from '../../model/fetching.js';
import { resolveTarget, type Target } from '../../model/url/target.js';

const REDIRECT_STATUSES = [301, 302, 303, 307, 308];

export function isRedirect({ status, headers }: FetchResponse): boolean {
  return REDIRECT_STATUSES.includes(status) && headers.location !== undefined;
}

/** Undefined when the Location is malformed. */
export function redirectTarget({ headers }: FetchResponse, from: string): Target | undefined {
  return resolveTarget(headers.location, from);
}

/** Whether a 304 confirms the stored version. A server that compares dates also sends a 304 for an older file. */
export function confirms(
  headers: FetchResponse['headers'],
  asked: Pick<FetchRequest, 'etag' | 'lastModified'>,
): boolean {
  if (asked.etag !== undefined && headers.etag === asked.etag) return true;
  const [given, known] = [Date.parse(headers['last-modified']), Date.parse(asked.lastModified ?? '')];
  return Number.isNaN(given) || Number.isNaN(known) || given === known;
}
