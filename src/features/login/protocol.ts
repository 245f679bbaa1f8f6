// What passes between a login and the thinkers.

import type { Payload, Request } from '../../model/fetching.js';
import type { SessionSigns } from '../../model/Visit.js';
import type { LoginForm, LoginSettings } from './settings.js';

/** How the links of a site that is sent a credential are judged. */
export type GuardManners = Pick<LoginSettings, 'follow'>;

/** How the pages of a site are read while logged in. */
export interface MemberManners {
  /** Whether `rel=nofollow` stops a link. */
  nofollow: boolean;
  /** Null where there is no session to watch. */
  login: Pick<LoginSettings, 'check'> | null;
  guard: GuardManners | undefined;
}

/** A page that the login has asked for itself. No plugin sees it. */
export interface LoginJob {
  type: 'login';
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
  /** Whether its text speaks of a login that has failed. */
  tellsFailure: boolean;
}
