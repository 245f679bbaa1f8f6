import type { Catalog } from './Catalog.js';
import { fileOf, shortName } from './componentNames.js';
import { digest } from './digest.js';
import { codeWithImports } from './importedCode.js';
import type { SiteTable } from './SiteTable.js';
import type { ComponentSpec, Settings, SiteSettings } from './settings.js';

type Fingerprinted = Pick<Settings, 'rules' | 'limit' | 'allowPrivateAddresses' | 'valuesOf'>;

/** The same on every machine: a file counts by its content, not by its place. */
export function describeComponent({ className, settings }: ComponentSpec): unknown {
  const file = fileOf(className);
  const values = [...settings].map(([name, { value }]) => [name, value]).sort();
  return [file ? codeWithImports(file) : shortName(className.value), values];
}

export function fingerprintsOf(
  { generalSections, siteSections }: Catalog,
  settings: Fingerprinted,
  sites: SiteTable,
): Pick<Settings, 'scopeFingerprint' | 'fingerprint'> {
  const variants = [...sites.variants];
  const ofGeneral = (part: 'scope' | 'shared'): unknown[] =>
    generalSections.filter((section) => section[part]).map((section) => section[part]?.(settings.valuesOf(section)));
  const ofSite = (part: 'scope' | 'shared', site: Pick<SiteSettings, 'valuesOf'>): unknown[] =>
    siteSections.filter((section) => section[part]).map((section) => section[part]?.(site.valuesOf(section)));
  const scopeFingerprint = digest([
    settings.rules.spider.map(describeComponent),
    settings.limit.pages,
    settings.allowPrivateAddresses,
    sites.hosts.map(({ pattern, file }) => [pattern, file.value]),
    variants.map(([key, { handle, assets, robots, obeyNofollow, nofollowLinks, useSitemaps, userAgent, ...site }]) => [
      [
        key,
        handle,
        assets,
        robots,
        obeyNofollow,
        nofollowLinks,
        useSitemaps,
        userAgent,
        site.max,
        ...ofSite('scope', site),
      ],
      site.rules.spider.map(describeComponent),
    ]),
    ...ofGeneral('scope'),
  ]);
  const fingerprint = digest([
    scopeFingerprint,
    settings.rules.parser.map(describeComponent),
    settings.limit.timeMs,
    variants.flatMap(([, site]) => ofSite('shared', site)),
    ...ofGeneral('shared'),
    variants.map(([, { spiders, useCookies, timeout, deadline, retries, refreshAfter, tls, throttle, rules }]) => [
      [spiders, useCookies, timeout, deadline, retries, refreshAfter, tls.verify],
      [throttle, ...rules.parser].map(describeComponent),
    ]),
  ]);
  return { scopeFingerprint, fingerprint };
}
