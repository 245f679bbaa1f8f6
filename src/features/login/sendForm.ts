import { namesLogin } from '../../html/signature/notices.js';
import { Address } from './actions/Address.js';
import { commandInAddress } from './actions/commandInAddress.js';
import { looksRandom } from './actions/tokens.js';
import type { LoginClient, LoginRequest, LoginResponse } from './LoginClient.js';
import { lackingIn } from './pageWords.js';
import { isAt, mayGetPassword, shown } from './places.js';
import type { LoginForm } from './settings.js';
import { expirySignOf, isStrong } from './signs.js';

const MOST_REDIRECTS = 20;
/** With this many words that the login page lacks, a page is more than the form. */
const LEAST_OWN_WORDS = 2;
const FAILURE_PARAMETER =
  /[?&](\w{0,10}(error|fail)\w{0,10}(=(?!0|false|&|$)|&|$)|\w{1,10}=(login_?)?(fail|error|invalid))/i;
const STEP = /callback|session|verif|oauth|oidc|saml/i;
const BY_BROWSER = 'If the login needs a browser, add --render, or use its cookies with --cookies.';
export const REFUSED = 'Check site.login.user and site.login.password.';

/** Why a login did not come about. */
export class LoginFailure extends Error {}

/** Only scripts can draw or send the form. */
export class NeedsBrowser extends LoginFailure {}

export interface LoginPlan {
  form: LoginForm;
  /** The page with the form. */
  url: string;
  /** A page of the site, to request if the form's response does not show whether the login worked. */
  homeUrl: string;
  /** Whether cookies are configured too, which may let us in without the form. */
  bringsCookies: boolean;
}

export interface LoggedIn {
  /** A page that was seen logged in. */
  page: LoginResponse | undefined;
  /** Whether `page` offers to log out, which the login page did not. */
  offersLogout: boolean;
  /** Whether a page has shown the session, by a link to log out or by `site.login.check`. */
  isProven: boolean;
  /** Whether a form like the login's stood on a page after the login. */
  hasShownForm: boolean;
  /** Whether that form stood on the home page too, as a login box on every page does. */
  keepsForm: boolean;
}

function nextAfter(request: LoginRequest, { status, redirectTo }: LoginResponse, { url }: LoginPlan): LoginRequest {
  const target = redirectTo as string;
  // RFC 9110 15.4: only these two repeat a POST.
  if (request.method === 'GET' || (status !== 307 && status !== 308)) {
    return { url: target, method: 'GET', referrer: request.referrer, form: request.form };
  }
  if (mayGetPassword(target, url) && mayGetPassword(target, request.url)) return { ...request, url: target };
  throw new LoginFailure(`HTTP ${status} asks to send the password on to ${new URL(target).origin}, another site.`);
}

/** The last response of a chain of redirects. */
interface FinalResponse extends LoginResponse {
  isFromGet: boolean;
  /** The request that the response redirects to, which was not sent. */
  next?: LoginRequest;
}

/** Whether a redirect is part of logging in, or tells how that went, and does not merely lead to a first page. */
function isStep(from: string, to: string, plan: LoginPlan): boolean {
  const { origin, pathname, search, searchParams } = new URL(to);
  if (isAt(to, plan.url) || isAt(to, plan.homeUrl) || origin !== new URL(from).origin) return true;
  const rest = pathname + search;
  return (
    namesLogin(rest) || STEP.test(rest) || FAILURE_PARAMETER.test(rest) || [...searchParams.values()].some(looksRandom)
  );
}

/** Whether a crawl could open the page too. */
async function mayOpen(client: LoginClient, url: string, { homeUrl }: LoginPlan): Promise<boolean> {
  return commandInAddress(new Address(url), homeUrl)?.isUncertain !== false && (await client.isAllowed(url));
}

/** Follows the steps of a login, and the redirects to those other pages that `opens` allows. */
async function follow(
  client: LoginClient,
  first: LoginRequest,
  plan: LoginPlan,
  opens: (url: string) => boolean | Promise<boolean>,
): Promise<FinalResponse> {
  let request = first;
  for (let hops = 0; hops <= MOST_REDIRECTS; hops++) {
    const seen = await client.send(request);
    if (typeof seen === 'string') throw new LoginFailure(`${shown(request.url)} could not be fetched: ${seen}.`);
    const isForwarded = !seen.signs?.asksPassword && !seen.tellsFailure && !seen.signs?.offersLogout;
    const refresh = isForwarded ? seen.signs?.forwardsTo : undefined;
    const redirectTo = seen.redirectTo ?? (refresh === seen.url && request.method === 'GET' ? undefined : refresh);
    const arrival = { ...seen, isFromGet: request.method === 'GET' };
    if (!redirectTo) return arrival;
    request = nextAfter(request, { ...seen, redirectTo }, plan);
    if (request.method === 'GET' && !isStep(seen.url, redirectTo, plan) && !(await opens(redirectTo)))
      return { ...arrival, isFromGet: false, next: request };
  }
  throw new LoginFailure(`it redirects more than ${MOST_REDIRECTS} times.`);
}

function requestOf({ url, status, form }: LoginResponse, plan: LoginPlan): LoginRequest {
  if (!form || 'problem' in form) {
    if (status >= 400) throw new LoginFailure(`${shown(url)} answers HTTP ${status}.`);
    throw new NeedsBrowser(`${form?.problem ?? 'it is no HTML page'}. ${BY_BROWSER}`);
  }
  if (!mayGetPassword(url, plan.url)) {
    throw new LoginFailure(
      `it leads to ${shown(url)}, on another site, so the password was not sent. If that site is to have it, make ` +
        `its page site.login.url. ${BY_BROWSER}`,
    );
  }
  if (!mayGetPassword(form.request.url, url)) {
    const { origin } = new URL(form.request.url);
    throw new LoginFailure(`its form posts to ${origin}, another site, so the password was not sent. ${BY_BROWSER}`);
  }
  return { ...form.request, referrer: url, form: plan.form };
}

function saysMore(page: LoginResponse, entrance: LoginResponse): boolean {
  return lackingIn(page.words?.all ?? [], entrance.words?.all ?? []).length >= LEAST_OWN_WORDS;
}

function passwordFieldOf({ form }: LoginResponse): string | undefined {
  return form && 'request' in form ? form.passwordField : undefined;
}

/**
 * Sends the form once. Throws a LoginFailure if what can be seen speaks against a session. With `hidesForm`, an earlier
 * login has shown that a logged-in user does not see the form.
 */
export async function logIn(client: LoginClient, plan: LoginPlan, hidesForm: boolean): Promise<LoggedIn> {
  const { form, url, homeUrl } = plan;
  // An old session would hide the form, or be ended by it.
  for (const place of [url, homeUrl]) client.forgetCookies(place);
  const entrance = await follow(client, { url, method: 'GET', form }, plan, () => true);
  const offersLogout = ({ signs }: LoginResponse): boolean =>
    signs?.offersLogout === true && !entrance.signs?.offersLogout;
  const isProof = (seen: LoginResponse): boolean =>
    seen.status < 300 && (seen.signs?.holdsCheck ?? offersLogout(seen)) && !entrance.signs?.holdsCheck;
  const showsForm = (seen: LoginResponse): boolean => passwordFieldOf(seen) === passwordFieldOf(entrance);
  let hasShownForm = false;
  const loggedIn = (seen: LoginResponse, isPage: boolean): LoggedIn => ({
    hasShownForm: hasShownForm || showsForm(seen),
    keepsForm: showsForm(seen) && !isProof(seen),
    page: isPage ? seen : undefined,
    isProven: isProof(seen),
    offersLogout: offersLogout(seen),
  });
  const { signs } = entrance;
  if (
    plan.bringsCookies &&
    entrance.status < 300 &&
    !signs?.asksPassword &&
    (signs?.holdsCheck ?? signs?.offersLogout)
  ) {
    return {
      page: entrance,
      offersLogout: signs?.offersLogout === true,
      isProven: true,
      hasShownForm,
      keepsForm: false,
    };
  }

  const isOpen = (page: string): Promise<boolean> => mayOpen(client, page, plan);
  let asked: Promise<FinalResponse> | undefined;
  const askHome = (): Promise<FinalResponse> =>
    (asked ??= follow(client, { url: homeUrl, method: 'GET', form }, plan, isOpen));

  // The page that a site shows first, such as a dashboard, may write as it opens. So the base URL is asked before it.
  let landing = await follow(client, requestOf(entrance, plan), plan, () => false);
  if (landing.next) {
    const home = await askHome();
    if (isProof(home)) return loggedIn(home, true);
    const keepsForm = !isAt(home.url, entrance.url) && saysMore(home, entrance);
    const sign = expirySignOf(home, { loginUrl: url, keepsForm });
    const isNeeded = (sign !== undefined && isStrong(sign)) || ![url, homeUrl].some(client.hasCookies);
    if (isNeeded || (await isOpen(landing.next.url))) {
      landing = await follow(client, landing.next, plan, (page) => isNeeded || isOpen(page));
      if (isNeeded) asked = undefined;
    }
  }
  if (isProof(landing)) return loggedIn(landing, landing.isFromGet && (await isOpen(landing.url)));
  if (landing.status >= 400 && !(landing.isFromGet && [403, 404].includes(landing.status))) {
    const advice = landing.status >= 500 || landing.status === 429 ? '' : ` ${REFUSED}`;
    // The address takes no form, so a script sends it elsewhere.
    const Failure = [404, 405, 501].includes(landing.status) ? NeedsBrowser : LoginFailure;
    throw new Failure(`the site answered the form with HTTP ${landing.status}.${advice}`);
  }
  // A page of its own may have a login box, or a field to change the password. The crawl then shows whether the login worked.
  const isPageWithBox = (seen: LoginResponse): boolean =>
    !hidesForm &&
    seen.status < 300 &&
    showsForm(seen) &&
    (isAt(seen.url, entrance.url) ? isAt(homeUrl, entrance.url) && landing.isFromGet : saysMore(seen, entrance));
  hasShownForm = showsForm(landing);
  if (hasShownForm && !(landing.isFromGet && isPageWithBox(landing))) {
    const home = hidesForm || landing.tellsFailure ? undefined : await askHome();
    if (!home || !(isProof(home) || isPageWithBox(home)))
      throw new LoginFailure(`the site showed its login form again. ${REFUSED}`);
  }
  if (landing.tellsFailure || FAILURE_PARAMETER.test(landing.url))
    throw new LoginFailure(`the site says that it failed. ${REFUSED}`);
  if (![url, homeUrl, landing.url].some(client.hasCookies)) {
    throw new LoginFailure(`the site set no cookie. ${REFUSED} ${BY_BROWSER}`);
  }

  const home = await askHome();
  if (isProof(home)) return loggedIn(home, true);
  if (home.signs?.holdsCheck === false && home.status < 300) {
    throw new LoginFailure(`afterwards, ${shown(home.url)} does not match site.login.check. ${REFUSED}`);
  }
  const isShut = showsForm(home)
    ? !isAt(homeUrl, entrance.url) && !isPageWithBox(home)
    : expirySignOf(home, { loginUrl: url }) === 'refusal';
  if (isShut) throw new LoginFailure(`afterwards, ${shown(homeUrl)} still asks for a login. ${REFUSED}`);
  return loggedIn(home, home.status < 300);
}
