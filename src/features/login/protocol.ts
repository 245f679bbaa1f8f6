// What passes between a login and the thinkers.
import { Slot } from '../../model/featureData.js';
import type { Payload, Request } from '../../model/fetching.js';
import type { LoginForm, LoginSettings } from './settings.js';

/** How the links of a site that is sent a credential are judged. */
export type GuardOptions = Pick<LoginSettings, 'follow'>;

/** How the pages of a site are read while logged in. */
export interface LoggedInOptions {
  /** Whether `rel=nofollow` stops a link. */
  nofollow: boolean;
  /** Null where there is no session to watch. */
  login: Pick<LoginSettings, 'check'> | null;
  guard: GuardOptions | undefined;
}

/** A page that the login has asked for itself. No plugin sees it. */
export interface LoginTask {
  url: string;
  headers: Record<string, string>;
  payload: Payload;
  maxBytes: number;
  check: string | null;
  /** Set if the form is to be looked for. */
  form?: LoginForm;
}

export interface LoginPage {
  signs: SessionSigns;
  /** The form as filled in, or why there is none to send. */
  form?: { request: Request; passwordField: string } | { problem: string };
  /** Whether the page's text speaks of a login that has failed. */
  tellsFailure: boolean;
}

/** What an HTML page shows of being logged in. */
export interface SessionSigns {
  asksPassword: boolean;
  offersLogout: boolean;
  /** Where a Refresh or a script sends the visitor of a short page. */
  forwardsTo: string | undefined;
  /** Undefined without `site.login.check`. */
  holdsCheck: boolean | undefined;
}

/** Travels with a page's task. `cookies` are those of a site with a credential, whose values may stand in links as tokens. */
export const LOGGED_IN = new Slot<LoggedInOptions & { cookies?: string }>('login');
/** Travels with a page's parse result. */
export const SIGNS_OF_PAGE = new Slot<SessionSigns>('login');
