import type { Answer, SiteThrottle, Throttle } from '../api/throttle.js';

export const simultaneousUsers: Throttle<{ thinktime: { min: number; max: number } }> = {
  name: 'SimultaneousUsers',
  config: {
    thinktime: {
      min: { format: 'nat', default: 1000, doc: 'The least milliseconds that a spider waits after a request.' },
      max: { format: 'nat', default: 5000, doc: 'The most.' },
    },
  },
  create({ thinktime: { min, max } }, { spiders }): SiteThrottle {
    // When each spider that is not fetching has thought long enough, earliest first.
    const freeAt: number[] = new Array(spiders).fill(0);
    return {
      nextAt: (): number => freeAt[0] ?? Number.POSITIVE_INFINITY,
      started(): void {
        freeAt.shift();
      },
      finished(_answer: Answer, now: number): void {
        freeAt.push(now + min + Math.random() * Math.max(0, max - min));
        freeAt.sort((a, b) => a - b);
      },
    };
  },
};
