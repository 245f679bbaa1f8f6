import { ConfigError, messageOf } from '../../api/errors.js';
import { demand } from '../../config/formats.js';
import { SECRET, text } from '../../config/schema.js';
import { generalSection, type OneSite, siteSection, type Variant } from '../../config/sections.js';
import { type Layer, lastOf, problem, quoted, under } from '../../config/setting.js';
import type { FeatureCredential, SavedCookie, Setting } from '../../config/settings.js';
import type { Values } from '../../config/Values.js';
import { shareDomain } from '../../model/domains.js';
import { hasHeader } from '../../model/headers.js';
import { readCookieFile, type SavedSession } from './cookieFile.js';

export interface LoginForm {
  /** Absolute, or a path on the site. */
  url: string;
  user: string | null;
  password: string;
  selector: string | null;
  fields: Record<string, string>;
}

/** With neither form nor cookies, the login lies in a configured header. */
export interface LoginSettings {
  form: LoginForm | null;
  cookies: SavedCookie[] | null;
  /** The local storage of a cookie file, by origin. */
  storage?: SavedSession['storage'];
  check: string | null;
  follow: string | null;
  /** Whether the form is named in a host's own file. */
  isHosts?: boolean;
}

function pageUrl(value: string): void {
  const url = /^(https?:\/\/|\/)/i.test(value) && URL.parse(value, 'http://site.invalid');
  if (!url) throw new Error('write a URL that starts with http:// or https://, or a path that starts with /');
  demand(url.username + url.password === '', 'Basic authentication goes in site.auth.user and site.auth.password');
}

const KEYS = {
  'site.cookies.file': text(null, "A file of [a browser's cookies](logins.md#with-your-browser).", {
    format: 'path',
  }),
  'site.login.url': text(null, 'The URL or path of the page with the [login form](logins.md).', {
    ...SECRET,
    constraint: pageUrl,
  }),
  'site.login.user': text(null, 'What to type into that form.', SECRET),
  'site.login.password': text(null, 'What to type into that form.', SECRET),
  'site.login.form': text(null, 'A selector for the form or its button.', {
    format: 'selector',
  }),
  'site.login.field.*': text(null, 'A further field of the form, by its name.', SECRET),
  'site.login.check': text(null, 'A pattern that every page holds while logged in.', { format: 'regex' }),
  'site.login.follow': text(null, 'A pattern for URLs to fetch although they seem to change the site.', {
    format: 'regex',
  }),
};

type SiteValues = Values<typeof KEYS>;

const LOGIN_KEY = /^site\.(login\.|cookies\.(file|use)$)/;
const FORM_KEY = /^site\.login\.(user|password|form|field\..+)$/;

/** A pipe can be read only once. */
const cookiesBySetting = new WeakMap<Setting, SavedSession>();

function cookiesOf(values: SiteValues): SavedSession | null {
  const setting = values.setting('site.cookies.file');
  if (!setting) return null;
  try {
    const cookies = cookiesBySetting.get(setting) ?? readCookieFile(values.get('site.cookies.file') as string);
    cookiesBySetting.set(setting, cookies);
    return cookies;
  } catch (error) {
    // As with curl's option, the cookies themselves may have been given.
    if (setting.value.includes('=')) {
      throw problem(setting, `${setting.key}: ${messageOf(error)}. Cookies as text go in site.header.Cookie.`);
    }
    throw problem(setting, `${setting.key} is ${quoted(setting)}: ${messageOf(error)}.`);
  }
}

function formOf(values: SiteValues, layer: Layer): LoginForm | null {
  const url = values.setting('site.login.url');
  if (!url) {
    const stray = layer.find(({ key, value }) => FORM_KEY.test(key) && value !== '');
    // An empty URL takes back the login of a layer below.
    if (!stray || layer.some(({ key }) => key === 'site.login.url')) return null;
    throw problem(stray, `${stray.key} needs site.login.url, the page with the login form.`);
  }
  const password = values.get('site.login.password');
  if (password === null) throw problem(url, 'site.login.url needs site.login.password, which is missing or empty.');
  return {
    url: url.value,
    user: values.get('site.login.user'),
    password,
    selector: values.get('site.login.form'),
    fields: Object.fromEntries([...under(layer, 'site.login.field.')].map(([name, { value }]) => [name, value])),
  };
}

function refusesCookies(layers: Layer[]): boolean {
  return lastOf(layers, 'site.cookies.use')?.value.toLowerCase() === 'false';
}

/** Null unless the layers hold a login form, a cookie file, a check or URLs to follow, or there is a Cookie header. */
function loginOf(
  read: (layers: Layer[]) => SiteValues,
  layers: Layer[],
  hasCookieHeader: boolean = false,
): LoginSettings | null {
  const layer = layers.flat().filter(({ key }) => LOGIN_KEY.test(key));
  if (layer.length === 0) return hasCookieHeader ? { form: null, cookies: null, check: null, follow: null } : null;
  const values = read([layer]);
  const [form, saved] = [formOf(values, layer), cookiesOf(values)];
  const source = values.setting('site.login.url') ?? values.setting('site.cookies.file');
  if (source && refusesCookies([layer])) {
    throw problem(source, `${source.key} needs cookies, and site.cookies.use is false.`);
  }
  const [check, follow] = [values.get('site.login.check'), values.get('site.login.follow')];
  return source || hasCookieHeader || check !== null || follow !== null
    ? { form, cookies: null, ...saved, check, follow }
    : null;
}

/** Of the settings in `-D`, another site gets only the cookie file. */
function loginOfHost({ hostLayers, hostHasBaseFile, overrides, read }: Variant<typeof KEYS>): LoginSettings | null {
  const cookieFile = overrides.filter(({ key }) => key === 'site.cookies.file');
  const url = lastOf(hostLayers, 'site.login.url');
  if (url?.value.startsWith('/') && !hostHasBaseFile) {
    throw problem(
      url,
      `${url.key} is a path, which stands for one at the base URL. In a host's file, write the whole URL.`,
    );
  }
  return loginOf(read, refusesCookies(hostLayers) ? hostLayers : [cookieFile, ...hostLayers]);
}

/** A password goes to its form's origin and a cookie to its domain, so these serve every origin of the base site. */
function loginOfSite(common: LoginSettings | null, site: OneSite<typeof KEYS>): LoginSettings | null {
  const login = common ?? (hasHeader(site.headers, 'cookie') ? loginOf(site.read, site.layers, true) : null);
  if (!login?.form || login.isHosts || !site.isBase || site.isRecipient) return login;
  const page = URL.parse(login.form.url);
  return page && shareDomain(page.hostname, site.url.hostname) ? login : { ...login, form: null, check: null };
}

function sharedLogin(layers: Layer[]): FeatureCredential | undefined {
  const url = lastOf(layers, 'site.login.url')?.value;
  if (!url) return undefined;
  const ambiguity =
    'site.login.url is a path, and it is not clear which of the starting points is to get the password. ' +
    'Write the whole URL of the login page.';
  return { ambiguity: url.startsWith('/') ? ambiguity : null };
}

/** Null for a site that no login is meant for. */
export const SITE_LOGIN = siteSection({
  keys: KEYS,
  read(_values, variant): LoginSettings | null {
    const login = variant.isBase ? loginOf(variant.read, variant.layers) : loginOfHost(variant);
    return login && { ...login, isHosts: lastOf(variant.hostLayers, 'site.login.url') !== undefined };
  },
  forSite: loginOfSite,
  defaults: (values) => ({
    nofollowLinks: (values.setting('site.login.url') ?? values.setting('site.cookies.file')) !== undefined,
  }),
  credentials: { isKey: (key) => /^site\.(login\.|cookies\.file$)/i.test(key), sharedIn: sharedLogin },
});

/** Every login that the sites' files and `-D` hold, by the name of its variant. */
export const LOGINS = generalSection({
  keys: {},
  read(values, { ofEverySite }): Map<string, LoginSettings> {
    const logins = new Map<string, LoginSettings>();
    for (const [name, login] of ofEverySite(SITE_LOGIN)) if (login) logins.set(name, login);
    if (values.setting('jspider.cluster.url') && [...logins.values()].some(({ form }) => form)) {
      throw new ConfigError(
        "site.login.url does not work in a cluster, whose nodes would end each other's sessions. Log in with a " +
          'browser, and give every node its cookies with --cookies.',
      );
    }
    return logins;
  },
  scope: (logins) => [...logins].map(([name, { form, follow }]) => [name, form?.url, follow]),
});
