// Keeps a crawl that has a credential from asking for what would change the site.

import type { SiteSettings } from '../../config/settings.js';
import { namesLogin } from '../../html/signature/notices.js';
import { shareDomain } from '../../model/domains.js';
import { IN_SITEMAP, IS_BASE, isPage, type LinkVerdict, STARTING_POINT, verdictsIn } from '../../model/flags.js';
import { isCredentialHeader } from '../../model/headers.js';
import type { Row } from '../../model/rows.js';
import { Address } from './actions/Address.js';
import { postCommands, type ScriptRequest } from './actions/browserRequests.js';
import { commandInAddress, hasCommandShape } from './actions/commandInAddress.js';
import { matches } from './patterns.js';
import { formUrl, isAt, reachesHost } from './places.js';
import type { GuardManners } from './protocol.js';
import { SITE_LOGIN } from './settings.js';

export interface GuardedSite {
  key: string;
  baseSite: boolean;
  local: boolean;
  typedUrl: string;
  settings: Pick<SiteSettings, 'valuesOf'>;
  profile: { secretHeaders: Record<string, string> };
}

const EVIDENCE: Record<Exclude<LinkVerdict, 'page'> | 'address' | 'login' | 'post', string> = {
  token: 'it carries a nonce or CSRF token',
  confirmation: 'its link asks for confirmation',
  question: 'its link asks for confirmation',
  method: 'its link names a method that changes things',
  label: "its link's style, label or icon is that of a command",
  repetition: 'its link is repeated for each record, as a command is',
  shape: 'it has the shape of a command, and nothing shows that it is a page',
  address: 'its address is a command',
  login: 'it is the login page',
  post: 'a script would post a command to it',
};

const reasonFor = (evidence: keyof typeof EVIDENCE): string =>
  `it may change the site: ${EVIDENCE[evidence]} (site.login.follow)`;

function hasCredential({ key, baseSite, local, settings, profile }: GuardedSite): boolean {
  if (local) return false;
  if (Object.keys(profile.secretHeaders).some(isCredentialHeader)) return true;
  const login = settings.valuesOf(SITE_LOGIN);
  if (!login) return false;
  if (login.form || login.check !== null) return true;
  // A cookie file is given for every site.
  return Boolean(login.cookies && (baseSite || login.cookies.some((one) => reachesHost(one, new URL(key).hostname))));
}

/** Undefined for a site that is crawled as a guest. One that may know the base site's session, as `sso.example.org` does, is not. */
export function guardOf(site: GuardedSite, base: GuardedSite): GuardManners | undefined {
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

/** Why a URL is to be left alone. One that the user has named, or that a sitemap lists, is a page. */
export function actionRefusal(
  { url, flags, hops, referrer }: Pick<Row, 'url' | 'flags' | 'hops' | 'referrer'>,
  site: GuardedSite,
  base: GuardedSite,
  baseUrl: string,
): string | undefined {
  if (flags & IS_BASE || (flags & STARTING_POINT && hops === 0) || !isGuardedAt(url, site, base)) return undefined;
  if (flags & IN_SITEMAP && hops === 0) return undefined;
  const address = new Address(url);
  const found = commandInAddress(address, baseUrl);
  const verdicts = verdictsIn(flags);
  if (found && !found.isDoubt) return reasonFor(found.evidence);
  if (isLoginPage(url, site, base)) return reasonFor('login');
  const evidence = verdicts.filter((verdict) => verdict !== 'page').find((verdict) => !found || verdict !== 'shape');
  if (evidence) return reasonFor(evidence);
  if (verdicts.includes('page') && !verdicts.includes('shape')) return undefined;
  if (found) return reasonFor(found.evidence);
  if (hops === 0 || !isPage(flags)) return undefined;
  const source = referrer !== null && URL.canParse(referrer) ? new Address(referrer) : undefined;
  return hasCommandShape(address, source) ? reasonFor('shape') : undefined;
}

/** Why a request of a rendered page is not to be sent. The page needs its data, so a mere doubt stops no GET. */
export function scriptRefusal(
  request: ScriptRequest,
  site: GuardedSite,
  base: GuardedSite,
  baseUrl: string,
): string | undefined {
  const { url, method } = request;
  if (!isGuardedAt(url, site, base)) return undefined;
  if (isLoginPage(url, site, base)) return reasonFor('login');
  const found = commandInAddress(new Address(url), baseUrl);
  if (found && !found.isDoubt) return reasonFor(found.evidence);
  return method === 'POST' && postCommands(request, baseUrl) ? reasonFor('post') : undefined;
}
