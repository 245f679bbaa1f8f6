import type { Request } from '../../model/fetching.js';
import type { PageWords } from './pageWords.js';
import type { LoginPage, SessionSigns } from './protocol.js';
import type { LoginForm } from './settings.js';

/** What a response shows of the session in which it was requested. */
export interface ResponseSummary {
  status: number;
  redirectTo: string | null;
  /** Set for an HTML page that was read. */
  signs?: SessionSigns;
}

export type ReadPage = LoginPage & { words: PageWords; checksum: number; offersLogin: boolean };

export type LoginResponse = ResponseSummary & Partial<ReadPage> & { url: string };

export interface LoginRequest extends Request {
  referrer?: string;
  /** No cookie is sent or kept. */
  withoutCookies?: boolean;
  /** With `withoutCookies`: no other credential is sent either. */
  anonymous?: boolean;
  /** The form to look for in the response. */
  form?: LoginForm;
}

/** A login's way to the web. Its requests keep the site's pace, and leave no trace in the crawl. */
export interface LoginClient {
  /** Sends one request. Resolves to the reason if no response came. */
  send(request: LoginRequest): Promise<LoginResponse | string>;
  /** Runs `work` while no page of the login's sites is being fetched, since a late response could replace the new cookie. */
  undisturbed<T>(work: () => Promise<T>): Promise<T>;
  /** Whether robots.txt lets the crawl request the URL. */
  isAllowed(url: string): Promise<boolean>;
  forgetCookies(url: string): void;
  hasCookies(url: string): boolean;
}
