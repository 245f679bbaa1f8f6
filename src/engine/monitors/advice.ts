import type { Bottleneck } from '../../api/events.js';
import type { Strain } from '../../config/builtin/throttles/ServerStrain.js';
import type { Load, SiteLoad } from '../../spiders/sites/Load.js';

/** What the rest of the engine waited for. */
export type Constraint = SiteLoad['waitsFor'] | 'pool' | 'thinkers' | 'main';

const POOL_SPIDERS = 'jspider.threads.spiders.count';
const SITE_SPIDERS = 'site.threads.spiders.count';
const INTERVAL = 'site.throttle.config.interval';

/** Under these constraints the time goes on waiting for responses, which a strained server explains better. */
const AWAITING_RESPONSES: Constraint[] = ['pool', 'spiders', 'responses', 'latency', 'retries'];

const SLOW_MS = 500;
const NO_LINKS: Bottleneck = {
  stage: 'links',
  advice: 'Neither pool held the crawl back: the spiders fetched each URL as soon as it was found.',
};

function duration(ms: number): string {
  return ms < 999.5 ? `${Math.round(ms)} ms` : `${Number((ms / 1000).toFixed(1))} s`;
}

function strainAdvice(origin: string, { atOnce, loadedMs, aloneMs }: Strain): string {
  return (
    `The server is the limit, and held the crawl back: a page of ${origin} took ${duration(loadedMs)} with about ` +
    `${Math.round(atOnce)} requests at once, and ${duration(aloneMs)} alone. Lower ${SITE_SPIDERS} (--threads).`
  );
}

function siteAdvice(
  constraint: Exclude<SiteLoad['waitsFor'], 'responses'>,
  { origin, gapMs, mostSpiders }: SiteLoad,
): string {
  const server = `The server is the limit, and held the crawl back: ${origin}`;
  const ifItCan = 'If the site can take more,';
  switch (constraint) {
    case 'spiders':
      return `The limit of ${mostSpiders} at once for ${origin} held the crawl back. ${ifItCan} raise ${SITE_SPIDERS} (--threads).`;
    case 'interval':
      return `The throttle held the crawl back: it leaves ${duration(gapMs)} between requests to ${origin}. ${ifItCan} lower ${INTERVAL} (or raise --rate).`;
    case 'thinkTime':
      return `The simulated users' pauses held the crawl back at ${origin}. ${ifItCan} lower site.throttle.config.thinktime.min and site.throttle.config.thinktime.max.`;
    case 'ownThrottle':
      return `The throttle that site.throttle.provider names held the crawl back at ${origin}.`;
    case 'crawlDelay':
      return `robots.txt held the crawl back: ${origin} asks for a Crawl-delay of ${duration(gapMs)}. No thread count or rate changes that.`;
    case 'refusals':
      return `${server} asked for fewer requests, with 429, 503 or Retry-After. Lower the rate with --rate (${INTERVAL}).`;
    case 'latency':
      return `${server} answered much more slowly than before, so the throttle eased off. Try again when it has less to do.`;
    case 'retries':
      return `Failed requests held the crawl back: those to ${origin} waited to be tried again (site.retries).`;
  }
}

/** For a crawl that spent `waitedMs` with every known URL under way. Undefined if the answers were not slow. */
export function adviceOnAnswers({ times, requests, site }: Load, waitedMs: number): Bottleneck | undefined {
  const { totalMs, slowestMs, slowestUrl } = times;
  const othersMs = (totalMs - slowestMs) / Math.max(1, requests - 1);
  if (slowestMs >= Math.max(2 * SLOW_MS, waitedMs / 4, 2 * othersMs)) {
    const advice = `One URL held the crawl back: ${slowestUrl} took ${duration(slowestMs)}. Lower site.timeout to give up sooner, or leave it out with --exclude.`;
    return { stage: 'site', advice };
  }
  if (othersMs < SLOW_MS || !site) return undefined;
  const advice =
    `The server is the limit, and held the crawl back: ${site.origin} took ${duration(totalMs / requests)} for an answer. ` +
    `Each URL was asked for as soon as it was found, so raising ${SITE_SPIDERS} does not help. A sitemap or a list gives all URLs at once.`;
  return { stage: 'site', advice };
}

/** Names the setting that would lift the constraint. `site` is the busiest site, as it stood under that constraint. */
export function adviceOn(
  constraint: Constraint,
  site: SiteLoad | undefined,
  sizes: { spiders: number; thinkers: number },
): Bottleneck {
  if (constraint === 'main')
    return { stage: 'main', advice: 'Neither pool held the crawl back: the store or the listeners did.' };
  if (constraint === 'thinkers') {
    const scope = (site?.mostThinkers ?? sizes.thinkers) < sizes.thinkers ? 'site' : 'jspider';
    const advice = `The thinkers held the crawl back: pages waited to be read. If cores are free, raise ${scope}.threads.thinkers.count.`;
    return { stage: 'thinkers', advice };
  }
  if (site?.strain && AWAITING_RESPONSES.includes(constraint))
    return { stage: 'site', advice: strainAdvice(site.origin, site.strain) };
  if (constraint === 'pool') {
    const keys = site?.mostSpiders === sizes.spiders ? `both ${POOL_SPIDERS} and ${SITE_SPIDERS}` : POOL_SPIDERS;
    return { stage: 'spiders', advice: `The spiders held the crawl back: all were fetching. Raise ${keys}.` };
  }
  return site && constraint !== 'responses' ? { stage: 'site', advice: siteAdvice(constraint, site) } : NO_LINKS;
}
