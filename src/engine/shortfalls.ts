// What a run says when it did less than it was asked to.

import type { Summary } from '../api/events.js';
import { targetOf } from '../links/target.js';
import {
  CHALLENGE,
  NOFOLLOW_REASON,
  OTHER_SITE_REASON,
  ROBOTS_REASON,
  STOPPED_LINK_REASON,
  siteKeyIn,
} from '../model/reasons.js';
import type { ByReason, CrawlState, Tally } from '../model/rows.js';
import { siteOf } from '../model/siteOf.js';
import { withTrapsJoined } from '../traps/reasons.js';
import type { SpiderContext } from './SpiderContext.js';

export const ACCEPT_LOSS = 'If the site has really changed so, run once with -D jspider.refresh.loss.max=100.';

/** The setting that takes in what a reason left out. */
const SETTINGS = new Map([
  [NOFOLLOW_REASON, 'site.nofollow.obey=false'],
  [STOPPED_LINK_REASON, 'site.nofollow.obey=false or site.nofollow.links=false'],
  [ROBOTS_REASON, 'site.robotstxt.obey=false'],
  [OTHER_SITE_REASON, 'site.handle=true'],
]);

/** The largest count first. */
function listed(totals: ByReason = {}): Summary['limits'] {
  return Object.entries(totals)
    .map(([reason, { count, example }]) => ({ reason, count, example }))
    .sort((a, b) => b.count - a.count);
}

export function limitsOf({ limits }: Tally): Summary['limits'] {
  return withTrapsJoined(listed(limits));
}

export function leftOutOf({ leftOut, pages = 0 }: Tally): Summary['leftOut'] {
  return listed(leftOut).map((entry) => {
    const stoppedNearlyAll = pages <= 1 || (entry.reason !== OTHER_SITE_REASON && entry.count >= 9 * pages);
    return { ...entry, setting: (stoppedNearlyAll && SETTINGS.get(entry.reason)) || null };
  });
}

/** The limits that left URLs out while their settings were at the default. */
export function unchosenLimits({ store: { state }, sites }: SpiderContext): Summary['limits'] {
  return limitsOf(state.tally).filter(({ reason, example }) => {
    const key = siteKeyIn(reason);
    if (!key || !URL.canParse(example)) return false;
    return !sites.get(siteOf(targetOf(example), state.local), state.base).settings.givenKeys.includes(key);
  });
}

function urls(count: number, example: string): string {
  return count === 1 ? example : `${count} URLs, such as ${example}`;
}

export function tellShortfalls(context: SpiderContext): void {
  const { log, errors } = context;
  const { tally, run, list, loss } = context.store.state;
  if (list?.removed && !loss)
    log.warn(`URLs that are no longer listed, and whose results are removed: ${list.removed}.`);
  const limits = unchosenLimits(context);
  for (const { reason, count, example } of limits)
    log.warn(`A default limit left out ${urls(count, example)}: ${reason}`);
  if (limits.length > 0) {
    const kept = run > 1 ? ' Until then, pages that were not reached keep their records.' : '';
    log.warn(`Set the key in brackets to lift such a limit, or to accept it.${kept}`);
  }
  for (const { reason, count, example, setting } of leftOutOf(tally)) {
    if (!setting || reason === OTHER_SITE_REASON) continue;
    log.warn(`The crawl left out ${urls(count, example)}: ${reason}. If the site is yours to crawl, set ${setting}.`);
  }
  for (const { count, example } of listed(tally.shells)) {
    log.warn(`Only an empty shell that scripts fill in was read at ${urls(count, example)}. Use --render to run them.`);
  }
  for (const { reason, count, example } of listed(tally.walls)) {
    const found = `A wall hides ${urls(count, example)}: ${reason}.`;
    if (reason.startsWith(CHALLENGE)) {
      const message = `${found} Ask the site's owner to let the crawler in, or crawl more slowly.`;
      if (tally.walledCopies) errors.add(message);
      else log.warn(message);
    } else errors.add(`${found} The last good answers are kept. Renew the login, or try again later. ${ACCEPT_LOSS}`);
  }
}

export function lossMessage({ lost, pages, example }: NonNullable<CrawlState['loss']>, lossMax: number): string {
  return (
    `This refresh would drop ${lost} of ${pages} pages, which is over ${lossMax}% (jspider.refresh.loss.max), such as ` +
    `${example}. The last results are kept. ${ACCEPT_LOSS}`
  );
}
