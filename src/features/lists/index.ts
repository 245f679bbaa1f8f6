// Starts a crawl at many URLs, from a file or from the command line.

import type { Feature } from '../../engine/Feature.js';
import { INPUT } from './settings.js';

export const lists: Feature = {
  name: 'lists',
  keys: { general: INPUT },
  startingPoints: {
    areNamed(settings): boolean {
      const { file, urls } = settings.valuesOf(INPUT);
      return file !== null || urls.length > 0;
    },
    read: async (request) => (await import('./listedStarts.js')).listedStarts(request),
  },
  plan: (crawl) => crawl.starts.identity && import('./listedStarts.js').then(({ plan }) => plan(crawl)),
  storePart: () => import('./storePart.js'),
};
