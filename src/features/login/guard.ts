// Keeps a crawl that has a credential from asking for what would change the site.

import type { SiteSettings } from '../../config/settings.js';
import type { ScriptRequest } from '../../engine/Feature.js';
import { namesLogin } from '../../html/signature/notices.js';
import { shareDomain } from '../../model/domains.js';
import { IN_SITEMAP, IS_BASE, isPage, STARTING_POINT } from '../../model/flags.js';
import { isCredentialHeader } from '../../model/headers.js';
import type { Reason } from '../../model/Reason.js';
import type { Row } from '../../model/rows.js';
import { routeStart } from '../../model/url/routes.js';
import { Address } from './actions/Address.js';
import { postCommands } from './actions/browserRequests.js';
import { commandInAddress, hasCommandShape } from './actions/commandInAddress.js';
import { type LinkVerdict, verdictsIn } from './linkVerdicts.js';
import { matches } from './patterns.js';
import { formUrl, isAt, reachesHost } from './places.js';
import type { GuardOptions } from './protocol.js';
import { becauseOfLogin } from './reasons.js';
import { SITE_LOGIN } from './settings.js';

/** An application cannot read without renewing its access token. */
const RENEWS_TOKEN = /((auth|token|session|jwt)s?[/_-]?(refresh|renew)|\/refresh[_-]?token)\/?$/i;

export interface GuardedSite {
  key: string;
  baseSite: boolean;
  local: boolean;
  typedUrl: string;
  settings: Pick<SiteSettings, 'valuesOf'>;
  profile: { secretHeaders: Record<string, string> };
}

function reasonFor(evidence: Exclude<LinkVerdict, 'page'> | 'address' | 'loginPage' | 'post'): Reason {
  return becauseOfLogin(`login.${evidence === 'question' ? 'confirmation' : evidence}`);
}

function hasCredential({ key, baseSite, local, settings, profile }: GuardedSite): boolean {
  if (local) return false;
  if (Object.keys(profile.secretHeaders).some(isCredentialHeader)) return true;
  const login = settings.valuesOf(SITE_LOGIN);
  if (!login) return false;
  if (login.form || login.check !== null) return true;
  // A cookie file is given for every site.
  return Boolean(login.cookies && (baseSite || login.cookies.some((one) => reachesHost(one, new URL(key).hostname))));
}

/** Undefined for a site that is crawled anonymously. A site that may share the base site's session is guarded too. */
export function guardOf(site: GuardedSite, base: GuardedSite): GuardOptions | undefined {
  const isNear = (url: string): boolean => shareDomain(new URL(site.key).hostname, new URL(url).hostname);
  const form = base.settings.valuesOf(SITE_LOGIN)?.form;
  const isGuarded =
    hasCredential(site) ||
    (hasCredential(base) && (isNear(base.key) || (form && isNear(formUrl(form, base.typedUrl)))));
  return isGuarded
    ? { follow: site.settings.valuesOf(SITE_LOGIN)?.follow ?? base.settings.valuesOf(SITE_LOGIN)?.follow ?? null }
    : undefined;
}

function isGuardedAt(url: string, site: GuardedSite, base: GuardedSite): boolean {
  const guard = guardOf(site, base);
  return guard !== undefined && (guard.follow === null || !matches(guard.follow, url));
}

/** Many a login page begins a new session. */
function isLoginPage(url: string, site: GuardedSite, base: GuardedSite): boolean {
  const form = site.settings.valuesOf(SITE_LOGIN)?.form ?? base.settings.valuesOf(SITE_LOGIN)?.form;
  const page = form && formUrl(form, site.typedUrl);
  return Boolean(page && isAt(url, page) && namesLogin(page.slice(new URL(page).origin.length)));
}

/** A hash route is judged as the path that it spells. */
function addressOf(url: string): Address {
  const start = routeStart(url);
  return new Address(start < 0 ? url : `${new URL(url).origin}/${url.slice(start).replace(/^#!?\/*/, '')}`);
}

/** Why a URL is to be left alone. A URL that the user has named, or that a sitemap lists, is a page. */
export function actionRefusal(
  { url, flags, hops, referrer }: Pick<Row, 'url' | 'flags' | 'hops' | 'referrer'>,
  site: GuardedSite,
  base: GuardedSite,
  baseUrl: string,
): Reason | undefined {
  if (flags & IS_BASE || (flags & STARTING_POINT && hops === 0) || !isGuardedAt(url, site, base)) return undefined;
  if (flags & IN_SITEMAP && hops === 0) return undefined;
  const address = addressOf(url);
  const found = commandInAddress(address, baseUrl);
  const verdicts = verdictsIn(flags);
  if (found && !found.isUncertain) return reasonFor(found.evidence);
  if (isLoginPage(url, site, base)) return reasonFor('loginPage');
  const evidence = verdicts.filter((verdict) => verdict !== 'page').find((verdict) => !found || verdict !== 'shape');
  if (evidence) return reasonFor(evidence);
  if (verdicts.includes('page') && !verdicts.includes('shape')) return undefined;
  if (found) return reasonFor(found.evidence);
  if (hops === 0 || !isPage(flags)) return undefined;
  const source = referrer !== null && URL.canParse(referrer) ? new Address(referrer) : undefined;
  return hasCommandShape(address, source) ? reasonFor('shape') : undefined;
}

/** Why a request of a rendered page is not to be sent. The page needs its data, so uncertain evidence stops no GET. */
export function scriptRefusal(
  request: ScriptRequest,
  site: GuardedSite,
  base: GuardedSite,
  baseUrl: string,
): Reason | undefined {
  const { url, method } = request;
  if (!isGuardedAt(url, site, base)) return undefined;
  if (RENEWS_TOKEN.test(new URL(url).pathname)) return undefined;
  if (isLoginPage(url, site, base)) return reasonFor('loginPage');
  const found = commandInAddress(new Address(url), baseUrl);
  if (found && !found.isUncertain) return reasonFor(found.evidence);
  return method === 'POST' && postCommands(request, baseUrl) ? reasonFor('post') : undefined;
}
