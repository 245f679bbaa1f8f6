import type { ListedUrl } from '../features/lists/listed.js';
import { IS_BASE, IS_PROBE, LISTED, linkFlag, OPENS_SITE, STARTING_POINT, WITH_DATA } from '../model/flags.js';
import { type RequestDetails, startingRequest } from '../model/requests.js';
import { siteOf } from '../model/siteOf.js';
import { targetOf } from '../model/url/target.js';
import type { Reach } from '../store/frontier/LinkFollower.js';
import type { Seed } from './plugins/HostedPlugin.js';
import type { SpiderContext } from './SpiderContext.js';

const START = { depth: 0, hops: 0, referrer: null };

function typedSeed(url: string, role: number, request: RequestDetails | undefined): [url: string, reach: Reach] {
  return [url, { ...START, flags: linkFlag(false, false, false) | STARTING_POINT | role, request }];
}

/** Where the list is all that is asked for, no site's sitemaps are looked for. */
export function listedSeeds({ settings, listAlone }: SpiderContext, urls: ListedUrl[]): [url: string, reach: Reach][] {
  const request = startingRequest(settings.data);
  return urls.map(([url, opensSite]) =>
    typedSeed(url, opensSite && !listAlone ? LISTED | OPENS_SITE : LISTED, request),
  );
}

/** The base URL, unless a list stands in its place, and the starting points that plugins add. */
export function seedsOf(
  { store, settings, listAlone, start }: SpiderContext,
  added: Seed[],
): [url: string, reach: Reach][] {
  const { typedUrl, base, local, list } = store.state;
  const wanted = added.filter(([, { probe }]) => !(probe && listAlone));
  return [
    ...(list ? [] : [typedSeed(typedUrl, IS_BASE, startingRequest(settings.data))]),
    ...(start.route ? [typedSeed(start.route, 0, undefined)] : []),
    ...wanted.map(([url, { kind, checkOnly = false, probe = false, data }]): [string, Reach] => {
      const crossSite = !base.sites.includes(siteOf(targetOf(url), local));
      const linkType = linkFlag(kind === 'asset', crossSite, checkOnly || probe) | (probe ? IS_PROBE : 0);
      return [url, { ...START, flags: linkType | STARTING_POINT | (data === undefined ? 0 : WITH_DATA), data }];
    }),
  ];
}
