// Leaves out endless URLs, such as a calendar's, once they bring nothing new.

import type { CrawlPart, Feature, FeatureHost, FeaturePlan } from '../../engine/Feature.js';
import { TRAPS_WORDING, withTrapsJoined } from './reasons.js';
import { JUDGE_KEY, SITE_TRAPS } from './settings.js';
import type { NoisyPage } from './slots.js';

function plan(): FeaturePlan {
  let host: FeatureHost;
  return {
    scope: {
      waives: ({ key }, { settings, baseSite }, { checkOnly }) =>
        key === JUDGE_KEY && !(settings.valuesOf(SITE_TRAPS).judges && (baseSite || !checkOnly)),
    },
    onStoreMessage(pages: NoisyPage[]): void {
      // The crawl does not wait for this, and may have ended by then.
      import('./learnNoise.js').then(({ learnNoise }) => learnNoise(host, pages)).catch(() => undefined);
    },
    attach(given): CrawlPart {
      host = given;
      return { joinLimits: withTrapsJoined };
    },
  };
}

export const traps: Feature = {
  name: 'traps',
  wording: TRAPS_WORDING,
  keys: { site: SITE_TRAPS },
  plan,
  thinkerPart: () => import('./thinkerPart.js'),
  storePart: () => import('./storePart.js'),
};
