import type { SiteThrottle, Throttle } from '../../../api/throttle.js';

export const distributedLoad: Throttle<{ interval: number }> = {
  name: 'DistributedLoad',
  config: { interval: { format: 'nat', default: 1000, doc: "Milliseconds between a site's requests." } },
  create({ interval }): SiteThrottle {
    let next = 0;
    return {
      nextAt: (): number => next,
      started(now: number): void {
        next = now + interval;
      },
    };
  },
};
