import type { ResponseSummary } from './LoginClient.js';

/** The response to one request for a page. */
export interface PageResponse {
  /** Undefined if no response came. */
  summary: ResponseSummary | undefined;
  /** Whether a browser has run the page. */
  isRendered?: boolean;
  /** By `performance.now()`. */
  sentAt: number;
  discard(): void;
}

export interface PendingPage<Result extends PageResponse> {
  url: string;
  /** Whether the request can be repeated without harm. */
  isGet: boolean;
  isBase: boolean;
  /** `isAlone` while the site's other pages are held back. */
  fetch(isAlone: boolean): Promise<Result>;
}

/** What a site is sent to know the user by. */
export interface Credential {
  kind: 'form' | 'cookies' | 'authorization' | 'header';
  /** Whether the credential is surely meant to log in. A cookie that holds a preference is not. */
  isSession: boolean;
  /** Whether the credential has the name or the form of a session's. */
  mayBeSession?: boolean;
  /** Whether the credential holds only cookies that are known not to log in. */
  isPreference?: boolean;
  loginUrl?: string;
}

/** Keeps the responses of an ended session out of the crawl. */
export interface Login {
  /** Whether a page has shown that the login works. */
  readonly isProven?: boolean;
  fetchLoggedIn<Result extends PageResponse>(page: PendingPage<Result>): Promise<Result>;
}
