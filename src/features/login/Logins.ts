import { crc32 } from 'node:zlib';
import type { SavedCookie } from '../../config/settings.js';
import { isCrawled, type Site } from '../../config/sites/Sites.js';
import type { FeatureHost, WebStorage } from '../../engine/Feature.js';
import { shareDomain } from '../../model/domains.js';
import { hasHeader, headerIn, isCredentialHeader } from '../../model/headers.js';
import { originOf } from '../../model/url/target.js';
import type { SiteSession } from '../../spiders/sites/SiteSession.js';
import { looksRandom } from './actions/tokens.js';
import { orByBrowser } from './browserLogin.js';
import { CookieLogin, stale } from './CookieLogin.js';
import { FormLogin } from './FormLogin.js';
import type { Credential, Login, PageResponse, PendingPage } from './Login.js';
import type { LoginClient } from './LoginClient.js';
import { formUrl, reachesHost } from './places.js';
import { ScriptedLogin } from './ScriptedLogin.js';
import { type LoginServices, SessionClient } from './SessionClient.js';
import { type LoginForm, type LoginSettings, SITE_LOGIN } from './settings.js';

const PREFERENCE =
  /consent|optanon|gdpr|theme|lang|locale|currency|timezone|^(_ga|_gid|_gcl|_fb|_pk|_hj|__utm|_{0,2}cf_)/i;
const RENEW = 'Log in and save the cookies again, or leave the file out to crawl anonymously.';

/** A site that a listed URL redirects to gets the base site's settings, but not its form. */
function isMeantFor({ key, listed, typedUrl, settings }: Site, form: LoginForm): boolean {
  if (!listed || settings.valuesOf(SITE_LOGIN)?.isHosts || listed.isTyped(key)) return true;
  return shareDomain(new URL(key).hostname, new URL(formUrl(form, typedUrl)).hostname);
}

function isLive({ expires }: SavedCookie): boolean {
  return expires === null || expires > Date.now();
}

/** A browser's export holds the sessions of all its user's sites. A site whose links are only checked gets no cookie. */
function savedFor(site: Site): SavedCookie[] {
  const { assets } = site.settings;
  const login = site.settings.valuesOf(SITE_LOGIN);
  if (!login?.cookies || !(isCrawled(site) || assets)) return [];
  const { hostname } = new URL(site.key);
  return login.cookies.filter((cookie) => reachesHost(cookie, hostname));
}

/** `pair` is a cookie's `name=value`. A cookie for a preference, a consent or statistics is no session. */
function looksLikeSession(pair: string): boolean {
  const [name, value = ''] = pair.trim().split('=');
  if (PREFERENCE.test(name) || /csrf|xsrf/i.test(name)) return false;
  return /sess|sid$|auth|token|log(ged_?)?in|remember|jwt/i.test(name) || (value.length >= 16 && looksRandom(value));
}

function keyOfForm(form: LoginForm, check: string | null): string {
  return JSON.stringify([form, check]);
}

/** The login of a site without a saved cookie. It fails unless the base URL redirects, perhaps to the cookies' site. */
function missingLogin(message: string): Login {
  return {
    async fetchLoggedIn<Result extends PageResponse>(page: PendingPage<Result>): Promise<Result> {
      const result = await page.fetch(false);
      if (!page.isBase || result.summary?.redirectTo !== null) return result;
      result.discard();
      throw new Error(message);
    },
  };
}

/** Finds the login that a site's pages are fetched under. Sites with one form share one. */
export class Logins {
  readonly #bySite = new WeakMap<Site, Login | undefined>();
  readonly #shared = new Map<string, { login: Login; client: SessionClient }>();
  readonly #saved = new WeakMap<Site, SavedCookie[]>();

  /** By origin: what a cookie file or a login has put into the browser's storage. */
  readonly #storage = new Map<string, WebStorage>();

  constructor(
    private readonly services: LoginServices,
    private readonly host: Pick<FeatureHost, 'parts' | 'secrets'>,
  ) {}

  storageAt(site: Site): WebStorage | undefined {
    const saved = isCrawled(site) ? site.settings.valuesOf(SITE_LOGIN)?.storage?.[site.key] : undefined;
    if (saved && !this.#storage.has(site.key)) this.#keep(site.key, structuredClone(saved));
    return this.#storage.get(site.key);
  }

  readonly #keep = (origin: string, storage: WebStorage): void => {
    this.#storage.set(origin, storage);
    this.host.secrets.addStored(storage);
  };

  #browserFor(site: Site): ReturnType<FeatureHost['parts']>[number] | undefined {
    return this.host.parts().find((part) => part.renders?.(site));
  }

  /** Local storage logs in only where a browser runs the pages. */
  #usesStorage(site: Site): boolean {
    return this.storageAt(site) !== undefined && this.#browserFor(site) !== undefined;
  }

  /** Call before the site's first request, which may need its saved cookies. */
  of(session: SiteSession): Login | undefined {
    const { site } = session;
    const login = site.settings.valuesOf(SITE_LOGIN);
    if (login === null || site.local) return undefined;
    if (!this.#bySite.has(site)) this.#bySite.set(site, this.#find(session, login));
    return this.#bySite.get(site);
  }

  /** The site's credential, unless a page has shown that it works or `site.login.check` judges it. */
  unprovenAt(site: Site): Credential | undefined {
    const { form = null, check = null } = site.settings.valuesOf(SITE_LOGIN) ?? {};
    if (site.local || check !== null) return undefined;
    if (form && isMeantFor(site, form)) {
      if (this.#shared.get(keyOfForm(form, check))?.login.isProven) return undefined;
      return { kind: 'form', isSession: true, loginUrl: formUrl(form, site.typedUrl) };
    }
    const saved = this.#savedFor(site);
    const headers = Object.keys(site.profile.secretHeaders).filter(isCredentialHeader);
    const hasAuthorization = hasHeader(site.profile.secretHeaders, 'authorization');
    const header = headerIn(site.profile.secretHeaders, 'cookie');
    if (saved.length > 0 || header !== undefined) {
      // Only a server's own cookies are hidden from scripts.
      const isSession = saved.some(({ httpOnly }) => httpOnly) || (saved.length > 0 && !saved.some(isLive));
      const pairs = [...saved.map(({ name, value }) => `${name}=${value}`), ...(header?.split(';') ?? [])];
      const mayBeSession = hasAuthorization || pairs.some(looksLikeSession);
      const isPreference =
        !isSession && !mayBeSession && pairs.every((pair) => PREFERENCE.test(pair.trim().split('=')[0]));
      return { kind: 'cookies', isSession: !hasAuthorization && isSession, mayBeSession, isPreference };
    }
    if (this.#usesStorage(site)) return { kind: 'cookies', isSession: false };
    if (hasAuthorization) return { kind: 'authorization', isSession: false, mayBeSession: true };
    return headers.length > 0 ? { kind: 'header', isSession: false } : undefined;
  }

  /** Whether the cookie file gives the site a cookie. The site may have renewed an expired one in an earlier run. */
  fileReaches(site: Site): boolean {
    const saved = this.#savedFor(site);
    return (
      this.#usesStorage(site) || saved.some(isLive) || (saved.length > 0 && this.services.cookies.hasAny(site.key))
    );
  }

  noCookieFor(site: Site): string {
    const { hostname } = new URL(site.key);
    if (this.storageAt(site)) return `The cookie file has only local storage for ${hostname}, which needs --render.`;
    return this.#savedFor(site).length > 0
      ? `The cookie file's cookies for ${hostname} have all expired. ${RENEW}`
      : `The cookie file holds no cookie for ${hostname}. ${RENEW}`;
  }

  /** A client for checking the credentials after the crawl. */
  clientForChecks(): LoginClient {
    return new SessionClient({ ...this.services, scheduler: this.services.scheduler.forPriorityRequests() }, null);
  }

  /** A process that resumes or joins a crawl may not have asked the site yet, so this also fills the jar. */
  #savedFor(site: Site): SavedCookie[] {
    let saved = this.#saved.get(site);
    if (!saved) {
      saved = savedFor(site);
      this.#saved.set(site, saved);
      for (const { name, value } of saved) this.host.secrets.addNamed(name, value);
      if (saved.some(isLive)) this.services.cookies.takeSaved(site.key, saved.filter(isLive));
    }
    return saved;
  }

  #find(session: SiteSession, settings: LoginSettings): Login | undefined {
    const { site } = session;
    const { form, check, cookies } = settings;
    const saved = this.#savedFor(site);
    if (cookies && !form && site.baseSite && !site.listed && !this.fileReaches(site)) {
      return missingLogin(this.noCookieFor(site));
    }
    const hasCookies = saved.length > 0 || this.#usesStorage(site) || hasHeader(site.settings.headers, 'cookie');
    const isMeant = form ? isMeantFor(site, form) : isCrawled(site) && (hasCookies || check !== null);
    if (!isMeant) return undefined;
    const key = form ? keyOfForm(form, check) : site.key;
    let shared = this.#shared.get(key);
    if (!shared) {
      const client = new SessionClient(this.services, check);
      shared = { client, login: this.#create(site, settings, client) };
      this.#shared.set(key, shared);
    }
    shared.client.serve(session);
    return shared.login;
  }

  #create(site: Site, { form, check, cookies: file }: LoginSettings, client: LoginClient): Login {
    const { key, typedUrl, settings } = site;
    const { cookies, log, base } = this.services;
    const run = this.#browserFor(site)?.logInByBrowser;
    if (form) {
      const homeUrl = [base().url, typedUrl].find((url) => originOf(url) === key) ?? `${key}/`;
      cookies.keepOutOfStore(form.password);
      this.host.secrets.add(form.password);
      const bringsCookies = Boolean(file) || hasHeader(settings.headers, 'cookie');
      const served = new FormLogin(client, { form, url: formUrl(form, typedUrl), homeUrl, bringsCookies }, log);
      const url = new URL(form.url, typedUrl).href;
      return run ? orByBrowser(served, { form, url, homeUrl, client, log, run, keep: this.#keep }) : served;
    }
    const name = `${key} ${crc32(check ?? '')}`;
    const inner = new CookieLogin(client, {
      first: cookies.recall(name),
      remember: (page) => cookies.remember(name, page),
    });
    return run && (file || check !== null) ? new ScriptedLogin({ inner, failure: stale }) : inner;
  }
}
