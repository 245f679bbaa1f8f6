import type { CrawlPart, FeatureHost, FeaturePlan, PlannedCrawl } from '../../engine/Feature.js';
import { acceptLoss, howToAccept, urls } from '../../engine/gapMessage.js';
import { isGoneStatus } from '../../model/gaps.js';
import type { QueuedRequest } from '../../model/QueuedRequest.js';
import { CHALLENGE_HEADERS, challengeInHeaders, refusalBy } from './challenges.js';
import type { Review, Setup } from './storePart.js';

function adviceFor(isRefresh: boolean, hasSink: boolean, mayAccept: boolean): string {
  const fate = isRefresh ? 'replaces no earlier page' : 'is not kept';
  const accept = isRefresh ? acceptLoss(hasSink) : `If these are real pages, ${howToAccept(hasSink)}.`;
  return [
    hasSink && mayAccept
      ? 'The loop was given such pages before they could be told from real ones: discard them.'
      : `What looks like an error or a block ${fate}.`,
    'Try later, more slowly, or logged in anew.',
    ...(mayAccept ? [accept] : []),
  ].join(' ');
}

/** A site that has shut the crawler out no longer gives the page that it gave before. */
async function isShut(host: FeatureHost, control: QueuedRequest): Promise<boolean> {
  const signature = (await host.readOutsideCrawl(control))?.visit.parseResult?.signature;
  return signature === undefined || signature.look !== undefined;
}

async function reviewOf(host: FeatureHost): Promise<Review> {
  const review = await host.command<Review>('find');
  const shutSites: string[] = [];
  for (const control of review.controls) if (await isShut(host, control)) shutSites.push(control.site);
  return shutSites.length > 0 ? host.command<Review>('find', shutSites) : review;
}

const screen: CrawlPart['screen'] = ({ status, headers }) =>
  isGoneStatus(status) ? undefined : refusalBy(challengeInHeaders(headers));

function attach(host: FeatureHost, { hasSink, log }: PlannedCrawl): CrawlPart {
  let review: Review | undefined;
  const warn = (found: string[] | undefined, what: string): void => {
    if (found?.length) log.warn(`Check ${urls({ count: found.length, example: found[0] })}: ${what}`);
  };
  return {
    screen,
    async review(): Promise<void> {
      if (!host.acceptsAnyChange) review = await reviewOf(host);
    },
    get advice(): CrawlPart['advice'] {
      return { wall: adviceFor(host.run.state.previousRun > 0, hasSink, review?.mayAccept === true) };
    },
    warn(): void {
      warn(review?.shortened, 'a short text stands where content was. It is taken for an edit.');
      warn(review?.bare, "short pages without the site's frame say the same. They are taken for real pages.");
    },
  };
}

export function plan(crawl: PlannedCrawl): FeaturePlan {
  return {
    headers: CHALLENGE_HEADERS,
    // The library's caller would get a page twice that is asked for again.
    setup: ({ acceptsAnyChange }): Setup => ({ triesAgain: !acceptsAnyChange && !crawl.hasSink }),
    attach: (host) => attach(host, crawl),
    attachToPages: () => ({ screen }),
  };
}
