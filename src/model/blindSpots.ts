import { IS_BASE } from './flags.js';
import { PAGE_LIMIT_KEY } from './reasons.js';
import type { Row } from './rows.js';

/** Allowing any loss also turns off the search for walls. */
export function guardsRefresh(lossMax: number): boolean {
  return lossMax < 100;
}

export function isGoneStatus(status: number | null): boolean {
  return status === 404 || status === 410;
}

/**
 * Whether the base URL was a page and now redirects temporarily, which hides the whole site. Such a redirect on another
 * page does not count, or it would hold up every later sweep.
 */
export function isDivertedBase({ flags, redirectTo, notes }: Row): boolean {
  return redirectTo !== null && (flags & IS_BASE) !== 0 && notes.copy?.detour === true;
}

/** Whether an error, a count or a temporary redirect kept this run from seeing what the row links to. */
export function isBlindSpot(row: Row): boolean {
  const { state, status, cause, reason, grant } = row;
  if (isDivertedBase(row)) return true;
  if (cause === null) return false;
  if (cause === 'limit') return reason?.includes(PAGE_LIMIT_KEY) === true;
  if (grant !== 'full' || cause === 'robots' || cause === 'private') return false;
  return state === 'PARSE_ERROR' || state === 'FETCH_FORBIDDEN' || (state === 'FETCH_ERROR' && !isGoneStatus(status));
}
