// Finds the pages that are one page at several addresses, so that their records count once.

import type { Feature, FeaturePlan, PlannedCrawl } from '../../engine/Feature.js';
import { settleSuspects } from '../../engine/refetch.js';

async function plan({ plugins, hasSink }: PlannedCrawl): Promise<FeaturePlan> {
  const library = hasSink ? await import('./GivenPages.js') : undefined;
  return {
    setup: () => ({ keepsContent: plugins.some(({ plugin }) => plugin.think && !plugin.reports) }),
    attach: (host) => ({
      examine: library && new library.GivenPages(host.output.bodiesDir).examine,
      conclude: () => settleSuspects(host, 'mark'),
    }),
  };
}

export const duplicates: Feature = {
  name: 'duplicates',
  plan,
  thinkerPart: () => import('./thinkerPart.js'),
  storePart: () => import('./storePart.js'),
};
