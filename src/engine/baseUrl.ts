import type { SpiderEvent } from '../api/events.js';
import type { Log } from '../api/plugin.js';
import type { StartingPoint } from '../model/fetching.js';
import { isDivertedBase } from '../model/gaps.js';
import { requestAfterRedirect, startingRequest } from '../model/requests.js';
import type { Base, Row } from '../model/rows.js';
import type { StoredCrawl } from '../store/storage/StoredCrawl.js';
import type { SpiderContext } from './SpiderContext.js';

export function announceMove(before: Base, after: Base, log: Log): void {
  const { hostname, origin } = new URL(after.url);
  if (hostname === new URL(before.url).hostname) return;
  log.warn(`The base URL redirects to ${after.url}, so ${origin} is the site to crawl.`);
}

/** The typed URL's row, then the target of each redirect. */
async function baseChain(crawl: StoredCrawl, typedUrl: string, data: string | null): Promise<Row[]> {
  const chain = new Map<number, Row>();
  for (let row = await crawl.row(typedUrl, startingRequest(data)?.digest); row && !chain.has(row.id); ) {
    chain.set(row.id, row);
    if (row.redirectTo === null || row.state === 'FETCH_ERROR') break;
    row = await crawl.row(row.redirectTo, requestAfterRedirect(row, row.redirectTo)?.digest);
  }
  return [...chain.values()];
}

/**
 * Why the base URL gave nothing to crawl, or undefined. A rule that ignores it is the user's choice, and no failure.
 */
export async function baseFailure(
  { crawl, log }: Pick<SpiderContext, 'crawl' | 'log'>,
  start: StartingPoint,
  data: string | null,
): Promise<string | undefined> {
  const chain = await baseChain(crawl, start.url, data);
  const diverted = chain.find(isDivertedBase);
  if (diverted) {
    log.warn(
      `${diverted.url} was a page and now redirects temporarily to ${diverted.redirectTo}, so pages that are no ` +
        'longer reached keep their records. If it has moved for good, run once with --accept.',
    );
  }
  const moved = chain.find(({ status, notes }) => status === 301 && notes.request?.method === 'POST');
  if (moved)
    log.warn(`${moved.url} has moved, and a 301 drops the body of a POST. To send it, start at ${moved.redirectTo}`);
  const last = chain.at(-1);
  if (!last?.state.startsWith('FETCH_')) return undefined;
  const typed = start.mount?.path ?? `The base URL ${start.url}`;
  const subject = last.url === start.url ? typed : `${typed} redirects to ${last.url}, which`;
  const { reason } = crawl.resourceOf(last);
  if (last.state === 'FETCH_FORBIDDEN') return `${subject} may not be fetched: ${reason}`;
  if (last.cause === 'wall' && last.status === 200) return `${subject} answered 200, but is of no use: ${reason}`;
  if (last.state === 'FETCH_ERROR' || last.cause !== 'rule' || last.site === '') {
    return `${subject} could not be fetched: ${reason}`;
  }
  log.warn(`${subject} is left out: ${reason}`);
  return undefined;
}

/** Carrying on while the site's robots.txt is unreachable would give up every URL that still waits. */
export function outageOnResume(
  event: SpiderEvent,
  { run, sites, store }: Pick<SpiderContext, 'run' | 'sites' | 'store'>,
): Error | undefined {
  const { base, list } = store.state;
  if (list) return undefined;
  const { origin } = new URL(base.url);
  if (run.mode !== 'resume' || event.type !== 'RobotsTXTFetchError' || event.site.origin !== origin) return undefined;
  if (!sites.get(origin, base).settings.robots.obey) return undefined;
  return new Error(`${origin}/robots.txt could not be fetched: ${event.reason}. The same command carries on later.`);
}
