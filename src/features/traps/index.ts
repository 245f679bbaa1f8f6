// Leaves out endless URLs, such as a calendar's, once they bring nothing new.

import type { Feature } from '../../engine/Feature.js';
import { TRAPS_WORDING, withTrapsJoined } from './reasons.js';
import { JUDGE_KEY, SITE_TRAPS } from './settings.js';

export const traps: Feature = {
  name: 'traps',
  wording: TRAPS_WORDING,
  keys: { site: SITE_TRAPS },
  plan: () => ({
    scope: {
      waives: ({ key }, { settings, baseSite }, { checkOnly }) =>
        key === JUDGE_KEY && !(settings.valuesOf(SITE_TRAPS).judges && (baseSite || !checkOnly)),
    },
    attach: () => ({ joinLimits: withTrapsJoined }),
  }),
  thinkerPart: () => import('./thinkerPart.js'),
  storePart: () => import('./storePart.js'),
};
