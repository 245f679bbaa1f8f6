// Which URLs a login concerns.

import type { SavedCookie } from '../../config/settings.js';
import { unbracketed } from '../../model/hostnames.js';
import type { LoginForm } from './settings.js';

export function formUrl({ url }: Pick<LoginForm, 'url'>, typedUrl: string): string {
  const resolved = new URL(url, typedUrl);
  resolved.hash = '';
  return resolved.href;
}

/** Whether `url` is `page`, perhaps with further parameters, such as where to go next. */
export function isAt(url: string, page: string): boolean {
  const [one, other] = [new URL(url), new URL(page)];
  const placeOf = ({ host, pathname }: URL): string => host + pathname.replace(/\/$/, '');
  if (placeOf(one) !== placeOf(other)) return false;
  const telling = [...other.searchParams].filter(([, value]) => !/^(\/|https?:)/.test(value));
  return telling.every(([name, value]) => one.searchParams.get(name) === value);
}

/** A password goes to its page's origin, or to that origin's upgrade to https. */
export function mayGetPassword(url: string, page: string): boolean {
  const [to, from] = [new URL(url), new URL(page)];
  return to.origin === from.origin || (to.protocol === 'https:' && to.port === '' && to.host === from.host);
}

export function reachesHost({ domain, hostOnly }: SavedCookie, hostname: string): boolean {
  const host = unbracketed(hostname);
  return host === domain || (!hostOnly && host.endsWith(`.${domain}`));
}

/** A URL as messages show it: without its query, which may hold a token. */
export function shown(url: string): string {
  return url.split(/[?;]/, 1)[0];
}
