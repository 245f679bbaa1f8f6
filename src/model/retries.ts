import type { FetchResponse, FetchResult } from './fetching.js';
import { isFailingStatus } from './gaps.js';

const FIRST_BACKOFF_MS = 400;
const MOST_BACKOFF_MS = 30_000;

export function isWorthRetrying(result: FetchResult): boolean {
  return 'status' in result ? isFailingStatus(result.status) : result.retryable;
}

/** Whether the site asks for a pause, which has to reach the site's pace before another request is sent. */
export function asksForPause(response: FetchResponse): boolean {
  return response.status === 429 || response.status === 503 || retryAfterMs(response) > 0;
}

/** Doubles with each retry, and varies so that failed requests do not all come back at once. */
export function backoffMs(retries: number): number {
  return Math.min(MOST_BACKOFF_MS, FIRST_BACKOFF_MS * 2 ** retries) * (1 + Math.random() / 2);
}

/** HTTP dates are in GMT, also in the one form that does not say so. `Date.parse` would find a date in almost anything. */
function httpDate(text: string | undefined = ''): number {
  if (!/^(mon|tue|wed|thu|fri|sat|sun).*\d:\d\d:\d\d/i.test(text)) return Number.NaN;
  return Date.parse(/GMT|UTC|[+-]\d{4}$/.test(text) ? text : `${text} GMT`);
}

/** How long a refusal's Retry-After asks us to wait, or 0. A date is read against the server's own clock. */
export function retryAfterMs(result: FetchResult): number {
  const value = 'status' in result && isWorthRetrying(result) ? result.headers['retry-after']?.trim() : undefined;
  if (value === undefined || !('status' in result)) return 0;
  if (/^\d+(\.\d+)?$/.test(value)) return Number(value) * 1000;
  return Math.max(0, httpDate(value) - (httpDate(result.headers.date) || Date.now())) || 0;
}
