// Takes a session id out of a site's links, once the site has shown that it is one.

import type { CrawlPart, Feature, FeatureHost } from '../../engine/Feature.js';
import { redirectIn } from '../../engine/Outcome.js';
import type { SessionIds } from './SessionIds.js';
import { TOKENS } from './slots.js';

function attach(host: FeatureHost): CrawlPart {
  const patterns = new Map<string, string[]>();
  const learn = (site: string, pattern: string): void =>
    void patterns.set(site, [...(patterns.get(site) ?? []), pattern]);
  let sessionIds: Promise<SessionIds> | undefined;
  return {
    prepare(task): void {
      const learnt = patterns.size > 0 ? patterns.get(task.site) : undefined;
      if (learnt) task.strippedParams = [...(task.strippedParams ?? []), ...learnt];
    },
    async examine(request, outcome, again): ReturnType<SessionIds['examine']> {
      if (!TOKENS.in(outcome.visit.parseResult) && !/[=(]/.test(redirectIn(outcome) ?? '')) return outcome;
      sessionIds ??= import('./SessionIds.js').then((module) => new module.SessionIds(host, learn));
      return (await sessionIds).examine(request, outcome, again);
    },
  };
}

export const sessionIds: Feature = {
  name: 'sessionIds',
  plan: () => ({ attach }),
  thinkerPart: () => import('./thinkerPart.js'),
  storePart: async () => ({
    default: () => ({
      commands: {
        // For a later process, and for plugins that look for a page's links again.
        async strip({ unit: { state } }, pattern: string): Promise<void> {
          state.strippedParams = [...new Set([...(state.strippedParams ?? []), pattern])];
        },
      },
    }),
  }),
};
