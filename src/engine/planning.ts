// What the start of a crawl has in common with that of a single page.

import type { Log } from '../api/plugin.js';
import { SCANNED_TYPES, typesSeenBy } from '../model/types.js';
import type { ThinkerSetup } from '../thinkers/protocol.js';
import type { ActiveFeature, Feature, PlannedCrawl } from './Feature.js';
import type { SpiderContext } from './SpiderContext.js';

export const silent = (): void => undefined;
export const NO_LOG: Log = { debug: silent, info: silent, warn: silent, error: silent };

/** An unset environment variable must not become the password "undefined". */
export function asText(overrides: Record<string, unknown>): Record<string, string> {
  const given = Object.entries(overrides).filter(([, value]) => value !== undefined && value !== null);
  return Object.fromEntries(given.map(([key, value]) => [key, String(value)]));
}

/** The features that are on in this crawl. */
export async function activate(features: Feature[], crawl: PlannedCrawl): Promise<ActiveFeature[]> {
  const plans = await Promise.all(features.map((feature) => feature.plan(crawl)));
  return plans.flatMap((plan, index) => (plan ? { feature: features[index], plan } : []));
}

/** Whether private addresses are refused. */
export async function isPublicOnly({ settings, starts }: Pick<PlannedCrawl, 'settings' | 'starts'>): Promise<boolean> {
  return !settings.allowPrivateAddresses && (settings.isGuarded || (await starts.arePublic()));
}

export function wantedTypesOf({ plugins, sink }: Pick<SpiderContext, 'plugins' | 'sink'>): string[] {
  return [...new Set([...SCANNED_TYPES, ...(sink?.types ?? []), ...plugins.flatMap(typesSeenBy)])];
}

export function thinkerSetup({
  starts,
  plugins,
  features,
}: Pick<SpiderContext, 'starts' | 'plugins' | 'features'>): ThinkerSetup {
  return {
    mount: starts.first.mount,
    features: features.map(({ feature }) => feature.name),
    plugins: plugins.flatMap(({ plugin, ref, config }, index) =>
      ref && (plugin.think || plugin.work)
        ? [{ index, name: plugin.name, ref, config, types: typesSeenBy(plugins[index]) }]
        : [],
    ),
  };
}
