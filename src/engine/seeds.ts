import type { Reach } from '../commit/Intake.js';
import { targetOf } from '../links/target.js';
import type { Seed } from '../plugins/HostedPlugin.js';
import { siteOf } from '../scope/siteOf.js';
import type { CrawlState } from '../storage/rows.js';
import { IS_BASE, IS_PROBE, STARTING_POINT, WITH_DATA, wayBit } from '../storage/ways.js';

/** The base URL, and the starting points that plugins add. */
export function seedsOf({ typedUrl, base, local }: CrawlState, added: Seed[]): [url: string, reach: Reach][] {
  const start = { depth: 0, hops: 0, referrer: null };
  return [
    [typedUrl, { ...start, ways: wayBit(false, false, false) | STARTING_POINT | IS_BASE }],
    ...added.map(([url, { kind, checkOnly = false, probe = false, data }]): [string, Reach] => {
      const crossSite = !base.sites.includes(siteOf(targetOf(url), local));
      const way = wayBit(kind === 'asset', crossSite, checkOnly || probe) | (probe ? IS_PROBE : 0);
      return [url, { ...start, ways: way | STARTING_POINT | (data === undefined ? 0 : WITH_DATA), data }];
    }),
  ];
}
