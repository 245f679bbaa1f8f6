// Tells a request with a definite result from a gap: a page that is missing from the crawl's result.

import type { Cause } from '../api/records.js';
import { IS_BASE } from './flags.js';
import { PAGE_LIMIT_KEY } from './reasons.js';
import type { Row } from './rows.js';

/** The causes for which a row may be a gap. The others, such as a rule or robots.txt, are always definite results. */
export const GAP_CAUSES: Cause[] = [
  'dns',
  'refused',
  'connection',
  'timeout',
  'tls',
  'protocol',
  'outage',
  'status',
  'redirects',
  'wait',
  'wall',
  'size',
  'parse',
  'crash',
  'limit',
  'trap',
];
const TRANSIENT_CAUSES: (Cause | null)[] = ['dns', 'refused', 'connection', 'timeout', 'outage'];
/** These statuses say that the request was not carried out, so even a POST can be sent again. */
const NOT_NOW = [408, 429, 502, 503, 504];

export function isGoneStatus(status: number | null): boolean {
  return status === 404 || status === 410;
}

/** Whether the server says that it could not answer. Null stands for such a status of its robots.txt. */
export function isFailingStatus(status: number | null): boolean {
  return status === null || status === 408 || status === 429 || status >= 500;
}

/** Only a GET can be sent again without harm. */
export function isGet({ notes }: Row): boolean {
  return (notes.request?.method ?? 'GET') === 'GET';
}

/** Whether a later request may well succeed. */
export function isTransientFailure(row: Row): boolean {
  const { cause, status } = row;
  if (cause !== 'status') return TRANSIENT_CAUSES.includes(cause);
  return status === null || NOT_NOW.includes(status) || (status >= 500 && isGet(row));
}

/** For a row that a limit has left out, the limit's key. */
export function limitKeyOf({ notes }: Row): string | undefined {
  return notes.decisions.at(-1)?.[1];
}

/** Whether the row's page was to be read, and the site has neither given it nor refused it. */
export function hasFailed({ grant, cause, status }: Row): boolean {
  if (grant !== 'full' || cause === null || !GAP_CAUSES.includes(cause)) return false;
  return cause !== 'status' || isFailingStatus(status);
}

/**
 * Whether the base URL was a page and now redirects temporarily, which hides the whole site. Such a redirect on another
 * page does not count, or it would hold up every later sweep.
 */
export function isDivertedBase({ flags, redirectTo, notes }: Row): boolean {
  return redirectTo !== null && (flags & IS_BASE) !== 0 && notes.copy?.isDiverted === true;
}

/** Whether this run has not read a page that an earlier one stored, whose links therefore still count. */
export function keepsOldLinks(row: Row): boolean {
  const { cause, grant, notes } = row;
  if (!notes.copy || cause === null) return false;
  if (cause === 'limit') return limitKeyOf(row) === PAGE_LIMIT_KEY;
  return cause === 'trap' || (grant === 'full' && GAP_CAUSES.includes(cause));
}
