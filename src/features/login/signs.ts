import { namesLogin } from '../../html/signature/notices.js';
import { isGoneStatus } from '../../model/gaps.js';
import type { ResponseSummary } from './LoginClient.js';
import { isAt } from './places.js';

/** What a site may answer once a session has ended. A logged-in user can get each of these too, so none is proof. */
export const SIGNS = {
  refusal: 'is refused',
  loginRedirect: 'redirects to a login',
  form: 'asks for a password',
  check: 'does not match site.login.check',
  missing: 'is not found',
  redirect: 'redirects',
  noLogout: 'no longer offers to log out',
};

/** Some frameworks have statuses of their own for a session that has timed out. */
export const REFUSALS = [401, 403, 419, 440];

export type Sign = keyof typeof SIGNS;

/** Whether the sign is rare while a session holds. A 404 or a plain redirect is not. */
export function isStrong(sign: Sign): boolean {
  return sign === 'refusal' || sign === 'loginRedirect' || sign === 'form' || sign === 'check';
}

export interface Expectation {
  loginUrl?: string;
  /** Whether logged-in pages offer to log out. */
  offersLogout?: boolean;
  /** Whether logged-in pages still show the login form. */
  keepsForm?: boolean;
}

export function expirySignOf(
  { status, redirectTo, signs }: ResponseSummary,
  { loginUrl, offersLogout, keepsForm }: Expectation,
): Sign | undefined {
  if (REFUSALS.includes(status)) return 'refusal';
  if (isGoneStatus(status)) return 'missing';
  const target = redirectTo ?? (signs?.offersLogout ? undefined : signs?.forwardsTo);
  if (target && (namesLogin(target) || (loginUrl && target.startsWith('http') && isAt(target, loginUrl))))
    return 'loginRedirect';
  if (redirectTo !== null) return status === 301 || status === 308 ? undefined : 'redirect';
  if (!signs || status >= 300) return undefined;
  if (signs.holdsCheck === false) return 'check';
  if (signs.holdsCheck || (offersLogout && signs.offersLogout)) return undefined;
  if (signs.asksPassword && !keepsForm) return 'form';
  return offersLogout ? 'noLogout' : undefined;
}
