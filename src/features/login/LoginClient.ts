import type { Request } from '../../model/fetching.js';
import type { PageWords } from './pageWords.js';
import type { LoginPage, SessionSigns } from './protocol.js';
import type { LoginForm } from './settings.js';

/** What an answer shows of the session that it was asked in. */
export interface Glance {
  status: number;
  redirectTo: string | null;
  /** For an HTML page that was read. */
  signs?: SessionSigns;
}

export type ReadPage = LoginPage & { words: PageWords; checksum: number; offersLogin: boolean };

export type Seen = Glance & Partial<ReadPage> & { url: string };

export interface LoginRequest extends Request {
  referrer?: string;
  /** No cookie is sent or kept. */
  asGuest?: boolean;
  /** For a guest: no other credential is sent either. */
  anonymous?: boolean;
  /** The form to look for in the answer. */
  form?: LoginForm;
}

/** A login's way to the web. Its requests keep the site's pace, and leave no trace in the crawl. */
export interface LoginClient {
  /** One request. Resolves to the reason if no answer came. */
  ask(sendFirst: LoginRequest): Promise<Seen | string>;
  /** Runs `work` while no page of the login's sites is being fetched, since a late answer could replace the new cookie. */
  undisturbed<T>(work: () => Promise<T>): Promise<T>;
  /** Whether robots.txt lets the crawl ask for it. */
  isAllowed(url: string): Promise<boolean>;
  forgetCookies(url: string): void;
  hasCookies(url: string): boolean;
}
