import type { Keys } from './schema.js';
import type { GeneralSection, SiteSection } from './sections.js';

/** One value as the user gave it, with `${env:…}` filled in. */
export interface Setting {
  key: string;
  value: string;
  /** `file:line`, or `-D`. */
  source: string;
  /** What a relative path in the value is relative to. */
  folder: string;
  /** The value as it stands in the file, where `${env:…}` or an escape makes it differ. It is safe to show. */
  written?: string;
  /** The first escape, such as `\d`, whose backslash the property file has dropped. */
  lostEscape?: string;
}

/** A rule, throttle, filter or plugin as a configuration names it, before it is loaded. */
export interface ComponentSpec {
  className: Setting;
  /** By the part of the key after `config.`. */
  settings: Map<string, Setting>;
}

export type EventGroup = 'engine' | 'monitoring' | 'spider';

/** Empty when filtering is off. */
export type FilterSpecs = Partial<Record<EventGroup, ComponentSpec>>;

export interface PluginSpec extends ComponentSpec {
  /** The NAME of `plugins/NAME.properties`. */
  name: string;
  filters: FilterSpecs;
}

export interface RuleSpecs {
  spider: ComponentSpec[];
  parser: ComponentSpec[];
}

export interface Monitoring {
  enabled: boolean;
  interval: number;
}

export interface Credentials {
  user: string;
  password: string;
}

export interface SavedCookie {
  name: string;
  value: string;
  /** Without a leading dot. */
  domain: string;
  hostOnly: boolean;
  path: string;
  secure: boolean;
  httpOnly: boolean;
  /** In ms since 1970. */
  expires: number | null;
}

export interface SiteSettings {
  /** Null when no file says: the base site is then crawled, and any other only gets `checkOnly` requests. */
  handle: boolean | null;
  /** Whether assets are fetched from the site although it is not crawled. */
  assets: boolean;
  userAgent: string;
  useProxy: boolean;
  useCookies: boolean;
  /** Whether HTTP/2 is offered to the site. */
  http2: boolean;
  useSitemaps: boolean;
  robots: { fetch: boolean; obey: boolean };
  obeyNofollow: boolean;
  /** Whether `rel=nofollow` stops a link. */
  nofollowLinks: boolean;
  throttle: ComponentSpec;
  rules: RuleSpecs;
  spiders: number;
  /** How many thinkers may work for the site at once. Null for all. */
  thinkers: number | null;
  timeout: number;
  /** Null for the default, which grows while a download makes progress. */
  deadline: number | null;
  /** How long plugins may think about one page, in ms. */
  parseTimeout: number;
  retries: number;
  /** A good stored version younger than this many ms is not requested again in a refresh. */
  refreshAfter: number;
  max: {
    redirects: number;
    depth: number;
    urlLength: number;
    parseBytes: number;
    downloadBytes: number;
    /** The longest Retry-After or Crawl-delay to sit out, in ms. */
    wait: number;
    segmentRepeats: number;
    queryVariants: number;
  };
  /** What a feature has read from its keys. */
  valuesOf<T>(section: SiteSection<Keys, T>): T;
  /** The keys that have been given a value. */
  givenKeys: string[];
  /** `headers` is empty, and `auth` null, unless they are meant for this very origin. */
  headers: Record<string, string>;
  auth: Credentials | null;
  tls: { caFile: string | null; verify: boolean };
}

export interface SiteQuery {
  /** Such as `https://example.org:8443`. */
  origin: string;
  baseSite: boolean;
  /** Whether it is the origin that the user typed, or that origin's upgrade to https. */
  typed: boolean;
  /** Whether the starting points lie on unrelated sites. */
  spansSites?: boolean;
}

export interface FeatureCredential {
  /** The error to give if it is unclear which starting point gets the credential. Null if it names its own site. */
  ambiguity: string | null;
}

/** The credentials of the base role's file and of `-D`, which name no host. */
export interface SharedCredentials {
  /** The keys of headers and of Basic authentication. */
  keys: string[];
  ofFeatures: FeatureCredential[];
  /** Null without `jspider.credentials.hosts`. */
  isNamed: ((url: URL) => boolean) | null;
}

export interface Settings {
  /** The shipped name, or the folder's last name. */
  name: string;
  /** The folder, then each one that it extends. */
  folders: string[];
  credentials: SharedCredentials;
  /** Whether any site is given a header that may be a secret, or Basic authentication. */
  hasCredentials: boolean;
  /** Whether `rel=nofollow` stops a link on any site. */
  stopsNofollowLinks: boolean;
  spiders: { count: number; workers: number; monitoring: Monitoring };
  /** Without a count, the number follows the cores and the plugins. */
  thinkers: { count: number | null; monitoring: Monitoring };
  schedulerMonitoring: Monitoring;
  /** Whether the crawl is thrown away at its end. */
  isTemporary: boolean;
  storage: { provider: 'sqlite' | 'memory' | 'postgres'; url: string | null; crawl: string | null; leaseMs: number };
  /** `environment` when `jspider.proxy.use` is not given. */
  proxy: 'none' | 'environment' | { host: string; port: number; auth: Credentials | null };
  allowPrivateAddresses: boolean;
  /** Whether a stranger names the starting points, so that a private one gives no right to private addresses. */
  isGuarded: boolean;
  limit: { pages: number | null; timeMs: number | null };
  /** The percentage of wanted pages that may be missing. */
  incompleteMax: number;
  /** Sorted. */
  strippedParams: string[];
  /** The body to POST to the starting points. */
  data: string | null;
  rules: RuleSpecs;
  filters: FilterSpecs;
  plugins: PluginSpec[];
  /** Each `-D plugin.<name>.<key>`. A plugin's own name is known only once it is loaded. */
  pluginOverrides: Setting[];
  /** Warnings about settings that are allowed, but may not be meant. */
  warnings: string[];
  /** Every rule and throttle that any site may get, so that all can be loaded before the first request. */
  siteComponents: { rules: ComponentSpec[]; throttles: ComponentSpec[] };
  /** What a feature has read from its keys. */
  valuesOf<T>(section: GeneralSection<Keys, T>): T;
  /** The specs in the result are the very objects listed in `siteComponents`. */
  site(query: SiteQuery): SiteSettings;
  /** Changes when the spider rules, or any site's `handle`, `assets`, robots settings or limits do. Holds no secret. */
  scopeFingerprint: string;
  /** Changes when anything does but thread counts (a site's spiders apart), monitoring, `http2`, server URLs, secrets and the plugins' settings. */
  fingerprint: string;
}
