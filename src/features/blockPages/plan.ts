import type { FeaturePlan, PlannedCrawl } from '../../engine/Feature.js';
import { ACCEPT_LOSS } from '../../engine/gapMessage.js';
import { isGoneStatus } from '../../model/gaps.js';
import { CHALLENGE_HEADERS, challengeInHeaders, refusalBy } from './challenges.js';
import type { Setup } from './storePart.js';

const ADVICE =
  'What looks like an error or a block replaces no earlier page. Try later, more slowly, or logged in anew.';

export function plan({ hasSink }: PlannedCrawl): FeaturePlan {
  return {
    headers: CHALLENGE_HEADERS,
    // The library's caller would get a page twice that is asked for again.
    setup: ({ acceptsAnyChange }): Setup => ({ triesAgain: !acceptsAnyChange && !hasSink }),
    attach: ({ command, acceptsAnyChange }) => ({
      screen: ({ status, headers }) => (isGoneStatus(status) ? undefined : refusalBy(challengeInHeaders(headers))),
      review: async () => (acceptsAnyChange ? undefined : command('find')),
      advice: { wall: `${ADVICE} ${ACCEPT_LOSS}` },
    }),
  };
}
