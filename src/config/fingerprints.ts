import { fileOf, shortName } from './componentNames.js';
import { digest } from './digest.js';
import { codeWithImports } from './importedCode.js';
import type { SiteTable } from './SiteTable.js';
import type { ComponentSpec, Settings } from './settings.js';

type Fingerprinted = Pick<Settings, 'rules' | 'limit' | 'allowPrivateAddresses'>;

/** The same on every machine: a file counts by its content, not by its place. */
export function describeComponent({ className, settings }: ComponentSpec): unknown {
  const file = fileOf(className);
  const values = [...settings].map(([name, { value }]) => [name, value]).sort();
  return [file ? codeWithImports(file) : shortName(className.value), values];
}

export function fingerprintsOf(
  settings: Fingerprinted,
  sites: SiteTable,
): Pick<Settings, 'scopeFingerprint' | 'fingerprint'> {
  const variants = [...sites.variants];
  const scopeFingerprint = digest([
    settings.rules.spider.map(describeComponent),
    settings.limit.pages,
    settings.allowPrivateAddresses,
    sites.hosts.map(({ pattern, file }) => [pattern, file.value]),
    variants.map(([key, { handle, assets, robots, obeyNofollow, nofollowLinks, useSitemaps, userAgent, ...site }]) => [
      [key, handle, assets, robots, obeyNofollow, nofollowLinks, useSitemaps, userAgent, site.max, site.judgesTraps],
      site.rules.spider.map(describeComponent),
    ]),
    [...sites.logins].map(([key, { form, follow }]) => [key, form?.url, follow]),
  ]);
  const fingerprint = digest([
    scopeFingerprint,
    settings.rules.parser.map(describeComponent),
    settings.limit.timeMs,
    variants.map(([, { render }]) => render.mode !== 'never' && render),
    variants.map(([, { spiders, useCookies, timeout, deadline, retries, refreshAfter, tls, throttle, rules }]) => [
      [spiders, useCookies, timeout, deadline, retries, refreshAfter, tls.verify],
      [throttle, ...rules.parser].map(describeComponent),
    ]),
  ]);
  return { scopeFingerprint, fingerprint };
}
