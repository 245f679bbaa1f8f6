// Rejects a refresh that would lose too much.

import type { Feature } from '../../engine/Feature.js';
import { REFRESH_WORDING } from './reasons.js';
import { REFRESH } from './settings.js';

export const refresh: Feature = {
  name: 'refresh',
  wording: REFRESH_WORDING,
  keys: { general: REFRESH },
  plan({ settings, hasSink }) {
    const { lossMax } = settings.valuesOf(REFRESH);
    if (lossMax >= 100) return { acceptsAnyChange: true };
    return {
      attach: (host) =>
        host.run.state.previousRun === 0
          ? {}
          : {
              sweep: async (policy) =>
                (await import('./guardedSweep.js')).guardedSweep(host, { ...policy, lossMax }, hasSink),
            },
    };
  },
  storePart: async () => ({
    default: () => ({
      commands: {
        sweep: async (commit, policy) => (await import('./sweepUnlessLossy.js')).sweepUnlessLossy(commit, policy),
      },
    }),
  }),
};
