import { crc32 } from 'node:zlib';
import { hasCookie } from '../config/loginSettings.js';
import type { LoginForm, LoginSettings } from '../config/settings.js';
import { originOf } from '../links/target.js';
import { CookieLogin } from '../login/CookieLogin.js';
import { FormLogin } from '../login/FormLogin.js';
import type { Login } from '../login/Login.js';
import type { LoginClient } from '../login/LoginClient.js';
import { formUrl, reachesHost, shareDomain } from '../login/places.js';
import { bareHost } from '../model/base.js';
import { isCrawled, type Site } from '../scope/Sites.js';
import { type LoginServices, SessionClient } from './SessionClient.js';
import type { SiteSession } from './SiteSession.js';

/** All sites of a list get the base site's settings, but its form serves only the first, and those near itself. */
function isMeantFor({ key, listed, typedUrl, settings }: Site, form: LoginForm): boolean {
  if (!listed || settings.login?.isHosts || key === originOf(typedUrl)) return true;
  return shareDomain(new URL(key).hostname, new URL(formUrl(form, typedUrl)).hostname);
}

/** Finds the login that a site's pages are fetched under. Sites with one form share one. */
export class Logins {
  readonly #bySite = new WeakMap<Site, Login | undefined>();
  readonly #shared = new Map<string, { login: Login; client: SessionClient }>();
  #hasCheckedFile = false;

  constructor(private readonly services: LoginServices) {}

  /** Call before the site's first request, which may need its saved cookies. */
  of(session: SiteSession): Login | undefined {
    const { site } = session;
    if (site.settings.login === null || site.local) return undefined;
    if (!this.#bySite.has(site)) this.#bySite.set(site, this.#find(session, site.settings.login));
    return this.#bySite.get(site);
  }

  #find(session: SiteSession, settings: LoginSettings): Login | undefined {
    const { site } = session;
    const { form, check } = settings;
    const hasCookies = this.#takeCookies(site, settings);
    const isMeant = form ? isMeantFor(site, form) : isCrawled(site) && (hasCookies || check !== null);
    if (!isMeant) return undefined;
    const key = form ? JSON.stringify([form, check]) : site.key;
    let shared = this.#shared.get(key);
    if (!shared) {
      const client = new SessionClient(this.services, check);
      shared = { client, login: this.#create(site, settings, client) };
      this.#shared.set(key, shared);
    }
    shared.client.serve(session);
    return shared.login;
  }

  #create({ key, typedUrl, settings }: Site, { form, check }: LoginSettings, client: LoginClient): Login {
    const { cookies, log, base } = this.services;
    if (form) {
      const homeUrl = [base().url, typedUrl].find((url) => originOf(url) === key) ?? `${key}/`;
      cookies.keepOutOfStore(form.password);
      const bringsCookies = Boolean(settings.login?.cookies) || hasCookie(settings.headers);
      return new FormLogin(client, { form, url: formUrl(form, typedUrl), homeUrl, bringsCookies }, log);
    }
    const name = `${key} ${crc32(check ?? '')}`;
    return new CookieLogin(
      client,
      { first: cookies.recall(name), remember: (page) => cookies.remember(name, page) },
      log,
    );
  }

  /** A browser's export holds the sessions of all its user's sites. One that is only checked gets none of them. */
  #takeCookies(site: Site, { cookies }: LoginSettings): boolean {
    const { key, baseSite, settings } = site;
    if (!cookies || !(isCrawled(site) || settings.assets)) return false;
    const { hostname } = new URL(key);
    const live = cookies.filter(({ expires }) => expires === null || expires > Date.now());
    const own = live.filter((cookie) => reachesHost(cookie, hostname));
    if (own.length > 0) this.services.cookies.takeSaved(key, own);
    // The base URL may be about to redirect to its twin with or without `www.`.
    const hosts = [bareHost(key), `www.${bareHost(key)}`];
    if (baseSite && !this.#hasCheckedFile && !live.some((cookie) => hosts.some((host) => reachesHost(cookie, host)))) {
      const hadSome = cookies.some((cookie) => reachesHost(cookie, hostname));
      this.services.log.warn(
        hadSome
          ? `The cookie file's cookies for ${hostname} have all expired.`
          : `The cookie file holds no cookie for ${hostname}.`,
      );
    }
    this.#hasCheckedFile ||= baseSite;
    return own.length > 0;
  }
}
