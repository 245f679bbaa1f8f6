// Finds the pages that are one page at several addresses, so that their records count once.

import type { Feature } from '../../engine/Feature.js';

export const duplicates: Feature = {
  name: 'duplicates',
  plan: () => ({ attach: ({ command }) => ({ conclude: () => command('mark') }) }),
  storePart: () => import('./storePart.js'),
};
