// Keeps an error, a login form or a challenge from being taken for the page in whose place it stands.

import type { Feature } from '../../engine/Feature.js';
import { BLOCK_PAGES_WORDING } from './reasons.js';

export const blockPages: Feature = {
  name: 'blockPages',
  wording: BLOCK_PAGES_WORDING,
  plan: async (crawl) => (await import('./plan.js')).plan(crawl),
  servesPages: true,
  thinkerPart: () => import('./thinkerPart.js'),
  storePart: () => import('./storePart.js'),
};
