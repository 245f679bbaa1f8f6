import { fileOf, shortName } from './componentNames.js';
import { digest } from './digest.js';
import { codeWithImports } from './importedCode.js';
import type { SiteTable } from './SiteTable.js';
import type { ComponentSpec, Settings, SiteSettings } from './settings.js';

type Fingerprinted = Pick<Settings, 'rules' | 'limit' | 'allowPrivateAddresses'>;

/** The same on every machine: a file counts by its content, not by its place. */
export function describeComponent({ className, settings }: ComponentSpec): unknown {
  const file = fileOf(className);
  const values = [...settings].map(([name, { value }]) => [name, value]).sort();
  return [file ? codeWithImports(file) : shortName(className.value), values];
}

/** A default counts as the one that 1.0.0 had, so that its crawls can be joined. */
function describeLimits({
  max,
  givenKeys,
  judgesTraps,
}: Pick<SiteSettings, 'max' | 'givenKeys' | 'judgesTraps'>): unknown {
  return {
    ...max,
    depth: givenKeys.includes('site.depth.max') ? max.depth : 1000,
    queryVariants: givenKeys.includes('site.traps.queries') ? max.queryVariants : 1000,
    judgesTraps: givenKeys.includes('site.traps.judge') ? judgesTraps : undefined,
  };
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
    variants.map(([key, { handle, assets, robots, obeyNofollow, useSitemaps, userAgent, rules, ...limits }]) => [
      [key, handle, assets, robots, obeyNofollow, useSitemaps, userAgent, describeLimits(limits)],
      rules.spider.map(describeComponent),
    ]),
    ...variants.flatMap(([key, { nofollowLinks }]) => (nofollowLinks ? key : [])),
    ...[...sites.logins].map(([key, { form, follow }]) => [key, form?.url, follow]),
  ]);
  const fingerprint = digest([
    scopeFingerprint,
    settings.rules.parser.map(describeComponent),
    settings.limit.timeMs,
    ...variants.flatMap(([key, { render }]) => (render.mode === 'never' ? [] : [key, render])),
    variants.map(([, { spiders, useCookies, timeout, deadline, retries, refreshAfter, tls, throttle, rules }]) => [
      [spiders, useCookies, timeout, deadline, retries, refreshAfter, tls.verify],
      [throttle, ...rules.parser].map(describeComponent),
    ]),
  ]);
  return { scopeFingerprint, fingerprint };
}
