import { baseAt } from '../../model/base.js';
import type { SiteProfile, StartingPoint } from '../../model/fetching.js';
import { IS_SITEMAP, LISTED, ON_LISTED_SITE } from '../../model/flags.js';
import { basicAuthorization, hasHeader } from '../../model/headers.js';
import type { Base } from '../../model/rows.js';
import type { Components, LoadedThrottle } from '../components/Components.js';
import type { LoadedRule } from '../components/runRules.js';
import type { Credentials, Settings, SiteQuery, SiteSettings } from '../settings.js';
import { LOCAL_URL } from './startingPoint.js';

const MOST_CACHED = 4000;

/** What a site is to a crawl with several starting points, all of whose sites are base sites. */
export interface Listed {
  /** Whether the user has named the origin. No redirect makes it so. */
  isTyped(origin: string): boolean;
  /** Whether the URL lies in a starting point's folder, or below one. */
  hasFolderOf(url: string): boolean;
}

export interface SiteRole extends Omit<SiteQuery, 'origin'> {
  /** The user and password of a starting point's URL. */
  auth: Credentials | null;
  listed?: Listed;
}

/** Tells what each site is to the crawl's starting points. */
export interface SiteRoles {
  readonly hasUserInUrl: boolean;
  roleOf(key: string, base: Base): SiteRole;
}

/** A site's settings, ready for use. */
export interface Site {
  key: string;
  baseSite: boolean;
  /** The crawl's base URL before its redirects. */
  typedUrl: string;
  /** Set when the crawl has several starting points, whose sites are all base sites. */
  listed: Listed | undefined;
  /** In a crawl with several starting points: the sites that count as the base site for this site's pages. */
  baseSites: string[] | undefined;
  /** Whether it is a local folder or jar. */
  local: boolean;
  settings: SiteSettings;
  profile: SiteProfile;
  spiderRules: LoadedRule[];
  parserRules: LoadedRule[];
  /** Null for a local folder. */
  throttle: LoadedThrottle | null;
}

/** The base site's sitemaps count as its own, wherever they are kept. So does each redirect of a listed URL. */
export function asHostOf({ flags }: { flags: number }, site: Site): Site {
  return flags & (IS_SITEMAP | LISTED) && !site.baseSite ? { ...site, baseSite: true } : site;
}

export function isCrawled({ settings, baseSite }: Site): boolean {
  return settings.handle ?? baseSite;
}

/** The base as a page's reader sees it. Each of several starting points is a base URL to itself. */
export function baseFor({ url, flags }: { url: string; flags: number }, { baseSites }: Site, base: Base): Base {
  return baseSites && flags & ON_LISTED_SITE ? { url: flags & LISTED ? url : base.url, sites: baseSites } : base;
}

function secretHeaders(headers: Record<string, string>, auth: Credentials | null): Record<string, string> {
  if (!auth || hasHeader(headers, 'authorization')) return headers;
  return { ...headers, Authorization: basicAuthorization(auth.user, auth.password) };
}

function connectionsOf({ useProxy, mayBePrivate, http2, atOnce, timeout, tls }: Omit<SiteProfile, 'id'>): string {
  return [useProxy, mayBePrivate, http2, atOnce, timeout, tls.verify, tls.caFile].join();
}

/** Gives each site the settings of its present role, which changes when the base URL redirects. */
export class Sites {
  readonly #cache = new Map<string, Site>();
  readonly #profiles = new Map<string, SiteProfile>();
  #cachedFor: Base | undefined;

  constructor(
    private readonly settings: Settings,
    private readonly components: Components,
    private readonly start: StartingPoint,
    private readonly roles: SiteRoles,
  ) {}

  /** Call when further sites may have become base sites. */
  reviewRoles(): void {
    for (const [key, { baseSite }] of this.#cache) {
      if (!baseSite && this.roles.roleOf(key, this.#cachedFor as Base).baseSite) this.#cache.delete(key);
    }
  }

  isListed(row: { site: string; flags: number }, base: Base): boolean {
    const site = row.site === '' ? undefined : this.get(row.site, base);
    return site?.listed !== undefined && asHostOf(row, site).baseSite;
  }

  get(key: string, base: Base): Site {
    if (base.url !== this.#cachedFor?.url || this.#cache.size > MOST_CACHED) this.#cache.clear();
    this.#cachedFor = base;
    let site = this.#cache.get(key);
    if (!site) {
      site = this.#create(key, base);
      this.#cache.set(key, site);
    }
    return site;
  }

  /** A sitemap lists public addresses and is named at a host's top, so only a folder that stands in for that has one. */
  #ofFolder(configured: SiteSettings, url: string): SiteSettings {
    const useSitemaps = configured.useSitemaps && url !== LOCAL_URL && new URL(url).pathname === '/';
    const robots = { fetch: useSitemaps, obey: false };
    return { ...configured, spiders: this.settings.spiders.count, robots, useSitemaps, retries: 0 };
  }

  #create(key: string, base: Base): Site {
    const { origin } = new URL(key);
    const local = key === this.start.mount?.url;
    const { baseSite, typed, spansSites, auth, listed } = this.roles.roleOf(key, base);
    const configured = this.settings.site({ origin, baseSite, typed, spansSites });
    const settings = local ? this.#ofFolder(configured, key) : configured;
    const general = this.settings.rules;
    return {
      key,
      baseSite,
      typedUrl: this.start.url,
      listed,
      baseSites: listed && baseAt(`${origin}/`, null).sites,
      local,
      settings,
      profile: this.#shared({
        userAgent: settings.userAgent,
        secretHeaders: secretHeaders(settings.headers, auth ?? settings.auth),
        mayBePrivate: listed && typed && !this.settings.isGuarded,
        useProxy: settings.useProxy,
        useCookies: settings.useCookies,
        http2: settings.http2,
        atOnce: Math.min(settings.spiders, this.settings.spiders.count),
        tls: settings.tls,
        timeout: settings.timeout,
        deadline: settings.deadline,
        maxParseBytes: settings.max.parseBytes,
        maxDownloadBytes: settings.max.downloadBytes,
      }),
      spiderRules: this.components.rules([...general.spider, ...settings.rules.spider]),
      parserRules: this.components.rules([...general.parser, ...settings.rules.parser]),
      throttle: local ? null : this.components.throttle(settings.throttle),
    };
  }

  /** Sites that are set up alike get one object, which a batch of requests then clones once. */
  #shared(fields: Omit<SiteProfile, 'id'>): SiteProfile {
    const key = JSON.stringify(fields);
    const profile = this.#profiles.get(key) ?? { id: connectionsOf(fields), ...fields };
    this.#profiles.set(key, profile);
    return profile;
  }
}
