import type { Glance } from './LoginClient.js';

/** One try at a page. */
export interface Attempt {
  /** Undefined if no answer came. */
  glance: Glance | undefined;
  /** By `performance.now()`. */
  sentAt: number;
  discard(): void;
}

export interface AttendedPage<Result extends Attempt> {
  url: string;
  /** Whether it can be asked for again without harm. */
  isGet: boolean;
  isBase: boolean;
  /** `isAlone` while the site's other pages are held back. */
  fetch(isAlone: boolean): Promise<Result>;
}

/** What a site is sent to know the user by. */
export interface Credential {
  kind: 'form' | 'cookies' | 'authorization' | 'header';
  /** Whether it is surely meant to log in, as a cookie that holds a preference is not. */
  isSession: boolean;
  /** Whether it has the name or the looks of something that logs in. */
  mayBeSession?: boolean;
  /** Whether it is only cookies that are known not to log in. */
  isPreference?: boolean;
  loginUrl?: string;
}

/** Keeps the answers of an ended session out of the crawl. */
export interface Login {
  /** Whether a page has shown that it works. */
  readonly isProven?: boolean;
  attend<Result extends Attempt>(page: AttendedPage<Result>): Promise<Result>;
}
