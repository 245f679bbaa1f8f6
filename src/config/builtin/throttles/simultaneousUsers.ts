import type { Answer, SiteThrottle, Throttle } from '../../../api/throttle.js';

interface Config {
  thinktime: { min: number; max: number };
}

export function thinkTimeMs({ thinktime: { min, max } }: Config): number {
  return min + Math.random() * Math.max(0, max - min);
}

export const simultaneousUsers: Throttle<Config> = {
  name: 'SimultaneousUsers',
  config: {
    thinktime: {
      min: { format: 'nat', default: 1000, doc: 'The least milliseconds that a spider waits after a request.' },
      max: { format: 'nat', default: 5000, doc: 'The most.' },
    },
  },
  create(config, { spiders }): SiteThrottle {
    // When each spider that is not fetching has thought long enough, earliest first.
    const freeAt: number[] = new Array(spiders).fill(0);
    return {
      nextAt: (): number => freeAt[0] ?? Number.POSITIVE_INFINITY,
      started(): void {
        freeAt.shift();
      },
      finished(_answer: Answer, now: number): void {
        freeAt.push(now + thinkTimeMs(config));
        freeAt.sort((a, b) => a - b);
      },
    };
  },
};
