import { IS_PROBE, linkFlag, STARTING_POINT, WITH_DATA } from '../model/flags.js';
import { startingRequest } from '../model/requests.js';
import { siteOf } from '../model/siteOf.js';
import { targetOf } from '../model/url/target.js';
import type { Inlink } from '../store/frontier/LinkFollower.js';
import type { Seed } from './plugins/HostedPlugin.js';
import type { SpiderContext } from './SpiderContext.js';
import type { Start } from './StartingPoints.js';

const START = { depth: 0, hops: 0, referrer: null };

/** Seeds for the user's starting points. `data` is the body to POST to each. */
export function typedSeeds(starts: Start[], data: string | null): [url: string, inlink: Inlink][] {
  const request = startingRequest(data);
  return starts.map(([url, role]) => [
    url,
    { ...START, flags: linkFlag(false, false, false) | STARTING_POINT | role, request },
  ]);
}

/** What the run's first commit stores: the user's starting points, and those that features and plugins add. */
export function seedsOf(
  { store, settings, starts, features }: Pick<SpiderContext, 'store' | 'settings' | 'starts' | 'features'>,
  added: Seed[],
): [url: string, inlink: Inlink][] {
  const { base, local } = store.state;
  const wanted = added.filter(([, { probe }]) => !(probe && starts.areAll));
  return [
    ...typedSeeds(starts.initial, settings.data),
    ...typedSeeds(
      features.flatMap(({ plan }) => plan.seeds ?? []).map((url) => [url, 0]),
      null,
    ),
    ...wanted.map(([url, { kind, checkOnly = false, probe = false, data }]): [string, Inlink] => {
      const crossSite = !base.sites.includes(siteOf(targetOf(url), local));
      const linkType = linkFlag(kind === 'asset', crossSite, checkOnly || probe) | (probe ? IS_PROBE : 0);
      return [url, { ...START, flags: linkType | STARTING_POINT | (data === undefined ? 0 : WITH_DATA), data }];
    }),
  ];
}
