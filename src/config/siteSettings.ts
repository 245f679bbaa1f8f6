import { HEADER_NAME, isCredentialHeader } from '../model/headers.js';
import type { Catalog } from './Catalog.js';
import { shortName } from './componentNames.js';
import { foldRules } from './lists.js';
import { type Keys, SITE_KEYS } from './schema.js';
import { readSections, type Variant } from './sections.js';
import { type Layer, lastOf, problem, under } from './setting.js';
import type { ComponentSpec, Setting, SiteSettings } from './settings.js';

export type SecretSettings = Pick<SiteSettings, 'headers' | 'auth'>;
export type OpenSettings = Omit<SiteSettings, keyof SecretSettings>;

const DEFAULT_THROTTLE: Setting = {
  key: 'site.throttle.provider',
  value: SITE_KEYS['site.throttle.provider'].default,
  source: 'default',
  folder: '.',
};
const CONNECTION_HEADERS = /^(content-length|expect|transfer-encoding|upgrade)$/i;
/** Pasted from a browser, these describe its connection and its cached copy of one page. They are not sent. */
const BROWSER_HEADERS = /^(connection|keep-alive|te|if-none-match|if-modified-since)$/i;

/** A layer that names another throttle leaves the earlier one's settings behind. */
function throttleOf(layers: Layer[]): ComponentSpec {
  let className: Setting | undefined;
  let settings = new Map<string, Setting>();
  for (const layer of layers) {
    const named = lastOf([layer], 'site.throttle.provider');
    if (named?.value) {
      if (className && shortName(className.value) !== shortName(named.value)) settings = new Map();
      className = named;
    }
    settings = new Map([...settings, ...under(layer, 'site.throttle.config.')]);
  }
  return { className: className ?? DEFAULT_THROTTLE, settings };
}

export function openSettingsOf(
  catalog: Catalog,
  variant: Variant<Keys>,
  userAgent: string,
  warnings: Set<string>,
): OpenSettings {
  const { layers } = variant;
  const values = catalog.read('site', layers);
  const defaults = Object.assign(
    { nofollowLinks: false },
    ...catalog.siteSections.map((section) => section.defaults?.(values)),
  );
  return {
    handle: values.get('site.handle'),
    assets: values.get('site.assets'),
    userAgent: values.get('site.userAgent') ?? userAgent,
    useProxy: values.get('site.proxy.use'),
    useCookies: values.get('site.cookies.use'),
    http2: values.get('site.http2'),
    useSitemaps: values.get('site.sitemaps.use'),
    robots: { fetch: values.get('site.robotstxt.fetch'), obey: values.get('site.robotstxt.obey') },
    obeyNofollow: values.get('site.nofollow.obey'),
    nofollowLinks: values.get('site.nofollow.links') ?? defaults.nofollowLinks,
    throttle: throttleOf(layers),
    rules: foldRules(layers, 'site', warnings),
    spiders: values.get('site.threads.spiders.count'),
    thinkers: values.get('site.threads.thinkers.count'),
    timeout: values.get('site.timeout'),
    deadline: values.get('site.deadline'),
    parseTimeout: values.get('site.parse.timeout'),
    retries: values.get('site.retries'),
    refreshAfter: values.get('site.refresh.after'),
    max: {
      redirects: values.get('site.redirects.max'),
      depth: values.get('site.depth.max'),
      urlLength: values.get('site.url.max'),
      parseBytes: values.get('site.parse.max'),
      downloadBytes: values.get('site.download.max'),
      wait: values.get('site.wait.max'),
      segmentRepeats: values.get('site.traps.repeats'),
      queryVariants: values.get('site.traps.queries'),
    },
    valuesOf: readSections(catalog.siteSections, (section) => section.read(values, variant)),
    givenKeys: layers.flat().flatMap(({ key, value }) => (value ? key : [])),
    tls: { caFile: values.get('site.tls.ca'), verify: values.get('site.tls.verify') },
  };
}

/** Whether the setting is sent with each request, and may be a secret. */
export function isCredential({ key }: Setting): boolean {
  return (
    key.startsWith('site.auth.') ||
    (key.startsWith('site.header.') && isCredentialHeader(key.slice('site.header.'.length)))
  );
}

/** An empty value takes back a header or user of a layer below. */
export function secretsOf(catalog: Catalog, layers: Layer[]): SecretSettings {
  const headers = new Map<string, [string, string]>();
  for (const layer of layers) {
    for (const [name, setting] of under(layer, 'site.header.')) {
      if (!HEADER_NAME.test(name)) throw problem(setting, `${setting.key} does not end in a valid header name.`);
      if (CONNECTION_HEADERS.test(name))
        throw problem(setting, `${setting.key} cannot be set: the connection owns it.`);
      if (!BROWSER_HEADERS.test(name)) headers.set(name.toLowerCase(), [name, setting.value]);
    }
  }
  const user = lastOf(layers, 'site.auth.user');
  const password = lastOf(layers, 'site.auth.password');
  if (user) catalog.table('site').read('site.auth.user', user);
  return {
    headers: Object.fromEntries([...headers.values()].filter(([, value]) => value !== '')),
    auth: user?.value || password?.value ? { user: user?.value ?? '', password: password?.value ?? '' } : null,
  };
}
