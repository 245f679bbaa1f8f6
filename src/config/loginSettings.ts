import { messageOf } from '../api/errors.js';
import type { Catalog } from './Catalog.js';
import { readCookieFile } from './cookieFile.js';
import type { SITE_KEYS } from './schema.js';
import { type Layer, problem, quoted, under } from './setting.js';
import type { LoginForm, LoginSettings, SavedCookie, Setting } from './settings.js';
import type { Values } from './Values.js';

type SiteValues = Values<typeof SITE_KEYS>;

const LOGIN_KEY = /^site\.(login\.|cookies\.(file|use)$)/;
const FORM_KEY = /^site\.login\.(user|password|form|field\..+)$/;

/** A pipe can be read only once. */
const cookiesBySetting = new WeakMap<Setting, SavedCookie[]>();

function cookiesOf(values: SiteValues): SavedCookie[] | null {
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

export function hasCookie(headers: Record<string, string>): boolean {
  return Object.keys(headers).some((name) => name.toLowerCase() === 'cookie');
}

/** Null unless the layers hold a login form, a cookie file, a check or URLs to follow, or there is a Cookie header. */
export function loginOf(catalog: Catalog, layers: Layer[], hasCookieHeader: boolean = false): LoginSettings | null {
  const layer = layers.flat().filter(({ key }) => LOGIN_KEY.test(key));
  if (layer.length === 0) return hasCookieHeader ? { form: null, cookies: null, check: null, follow: null } : null;
  const values = catalog.read('site', [layer]);
  const [form, cookies] = [formOf(values, layer), cookiesOf(values)];
  const source = values.setting('site.login.url') ?? values.setting('site.cookies.file');
  if (source && !values.get('site.cookies.use')) {
    throw problem(source, `${source.key} needs cookies, and site.cookies.use is false.`);
  }
  const [check, follow] = [values.get('site.login.check'), values.get('site.login.follow')];
  return source || hasCookieHeader || check !== null || follow !== null ? { form, cookies, check, follow } : null;
}
