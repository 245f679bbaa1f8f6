// Tells content pages from views, forms, copies and listings, and spares a job the URLs that it cannot use.

import type { Feature, FeaturePlan, PlannedCrawl } from '../../engine/Feature.js';

import { settleSuspects } from '../../engine/refetch.js';
import { DOCUMENT_TYPES } from '../../model/body/documentTypes.js';
import { HTML_TYPES, typesSeenBy } from '../../model/types.js';
import { CONTENT_WORDING } from './reasons.js';
import type { Setup } from './slots.js';

/** A file that a page declares as its own Markdown or PDF is a copy of it. */
const isNoCopy = (type: string): boolean => !DOCUMENT_TYPES.includes(type);

function plan({ plugins, hasSink }: PlannedCrawl): FeaturePlan | undefined {
  const asked = plugins.map(({ plugin, config }) => plugin.contentOnly?.(config));
  if (!asked.some(Boolean)) return undefined;
  const readers = plugins.filter(({ plugin }) => plugin.think || plugin.bodies);
  const wantsAll = hasSink || readers.length === 0 || readers.some((reader) => !asked[plugins.indexOf(reader)]?.length);
  const setup: Setup = {
    collections: asked.flatMap((collections) => collections ?? []),
    types: wantsAll ? undefined : [...HTML_TYPES, ...readers.flatMap(typesSeenBy).filter(isNoCopy)],
  };
  return {
    setup: () => setup,
    attach: (host) => ({
      async conclude(): Promise<void> {
        await host.command('judge');
        await settleSuspects(host, 'compare');
      },
    }),
  };
}

export const content: Feature = {
  name: 'content',
  wording: CONTENT_WORDING,
  plan,
  thinkerPart: () => import('./thinkerPart.js'),
  storePart: () => import('./storePart.js'),
};
