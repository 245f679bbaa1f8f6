// Shares one crawl among several machines, through PostgreSQL and Redis.

import type { Feature } from '../../engine/Feature.js';
import { CLUSTER } from './settings.js';

export const cluster: Feature = {
  name: 'cluster',
  keys: { general: CLUSTER },
  plan(crawl) {
    const { url } = crawl.settings.valuesOf(CLUSTER);
    return url === null ? undefined : import('./plan.js').then(({ plan }) => plan(url, crawl));
  },
  storePart: () => import('./storePart.js'),
};
