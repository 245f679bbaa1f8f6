import type { Mount } from './fetching.js';
import type { Base } from './rows.js';
import { siteOf } from './siteOf.js';
import { targetOf } from './url/target.js';

export function bareHost(url: string): string {
  return new URL(url).hostname.replace(/^www\./, '');
}

/**
 * The base site is the base URL's origin with and without `www.`, and on the default port in both schemes. After a
 * redirect it keeps the earlier origins that differ from the new one only by scheme, port or `www.`.
 */
export function baseAt(url: string, mount: Mount | null, earlier?: Base): Base {
  const site = siteOf(targetOf(url), mount);
  if (site === mount?.url) return { url, sites: [site] };
  const { protocol, hostname, port } = new URL(url);
  const hosts = /^[^[]+\.[a-z][^.]*$/.test(bareHost(url)) ? [bareHost(url), `www.${bareHost(url)}`] : [hostname];
  const aliases = hosts.flatMap((host) =>
    port === '' ? [`http://${host}`, `https://${host}`] : `${protocol}//${host}:${port}`,
  );
  const kept = earlier?.sites.filter((origin) => bareHost(origin) === bareHost(url)) ?? [];
  return { url, sites: [...new Set([site, ...aliases, ...kept])] };
}

/**
 * Whether credentials meant for the typed URL may go to `origin`: it is the typed origin, or the same host on https,
 * either on the default port or where the base URL's redirect has led.
 */
export function isTypedOrigin(origin: string, typedUrl: string, base: Base): boolean {
  const typed = new URL(typedUrl);
  if (origin === typed.origin) return true;
  const { protocol, hostname, port } = new URL(origin);
  if (typed.protocol !== 'http:' || protocol !== 'https:' || hostname !== typed.hostname) return false;
  return (port === '' && typed.port === '') || origin === new URL(base.url).origin;
}
