// Leaves out endless URLs, such as a calendar's, once they bring nothing new.

import type { Feature } from '../../engine/Feature.js';
import { TRAPS_WORDING, withTrapsJoined } from './reasons.js';
import { SITE_TRAPS } from './settings.js';

export const traps: Feature = {
  name: 'traps',
  wording: TRAPS_WORDING,
  keys: { site: SITE_TRAPS },
  plan: () => ({
    scope: {
      budgetKey: ({ settings, baseSite }, { checkOnly }) =>
        settings.valuesOf(SITE_TRAPS).judges && (baseSite || !checkOnly) ? 'site.traps.judge' : undefined,
    },
    attach: () => ({ joinLimits: withTrapsJoined }),
  }),
  thinkerPart: () => import('./thinkerPart.js'),
  storePart: () => import('./storePart.js'),
};
