// What a run says when it did less than it was asked to.

import type { Summary } from '../api/events.js';
import { reasonOfKey } from '../model/Reason.js';
import type { Counted } from '../model/ReasonCounts.js';
import type { ByReason, Tally } from '../model/rows.js';
import type { Accounts } from './account.js';
import type { CrawlPart } from './Feature.js';
import { gapMessage, urls } from './gapMessage.js';
import type { SpiderContext } from './SpiderContext.js';

/** The most reasons to name. */
const MOST_NAMED = 20;

/** The setting that takes in what a reason left out. */
const SETTINGS = new Map([
  ['nofollowPages', 'site.nofollow.obey=false'],
  ['nofollowLinks', 'site.nofollow.obey=false or site.nofollow.links=false'],
  ['robots', 'site.robotstxt.obey=false'],
  ['otherSite', 'site.handle=true'],
]);

/** The largest count first. */
function listed(totals: ByReason): Counted[] {
  return Object.entries(totals)
    .map(([key, { count, example }]) => ({ reason: reasonOfKey(key), count, example }))
    .sort((a, b) => b.count - a.count);
}

/** A feature may make one entry of several. */
function joined(parts: CrawlPart[], limits: Counted[]): Counted[] {
  return parts.reduce((entries, part) => part.joinLimits?.(entries) ?? entries, limits);
}

export function limitsOf(
  { store, crawl }: Pick<SpiderContext, 'store' | 'crawl'>,
  parts: CrawlPart[],
): Summary['limits'] {
  return joined(parts, listed(store.state.tally.limits)).map((entry) => ({
    ...entry,
    reason: crawl.words(entry.reason),
  }));
}

/** The setting to name, where a reason has stopped nearly all of the crawl. */
function settingFor({ reason: [code], count }: Counted, { pages }: Tally): string | null {
  const stoppedNearlyAll = pages <= 1 || (code !== 'otherSite' && count >= 9 * pages);
  return (stoppedNearlyAll && SETTINGS.get(code)) || null;
}

export function leftOutOf({ store, crawl }: Pick<SpiderContext, 'store' | 'crawl'>): Summary['leftOut'] {
  const { tally } = store.state;
  return listed(tally.leftOut).map((entry) => ({
    ...entry,
    reason: crawl.words(entry.reason),
    setting: settingFor(entry, tally),
  }));
}

/** Gaps above `jspider.incomplete.max` are an error. All else is a warning. */
export async function reportOmissions(
  context: Pick<SpiderContext, 'log' | 'errors' | 'settings' | 'crawl' | 'store'>,
  parts: CrawlPart[],
  { account, traps, deadHosts }: Accounts,
): Promise<void> {
  const { log, errors, settings, crawl } = context;
  const { tally } = context.store.state;
  for (const trap of joined(parts, traps.list()))
    log.warn(`The crawl left out ${urls(trap)}: ${crawl.words(trap.reason)}`);
  for (const host of deadHosts.list().slice(0, MOST_NAMED))
    log.warn(`Another host did not answer for ${urls(host)}: ${crawl.words(host.reason)}`);
  for (const entry of listed(tally.leftOut)) {
    const setting = settingFor(entry, tally);
    if (!setting || entry.reason[0] === 'otherSite') continue;
    const reason = crawl.words(entry.reason);
    log.warn(`The crawl left out ${urls(entry)}: ${reason}. If the site is yours to crawl, set ${setting}.`);
  }
  for (const shells of listed(tally.shells)) {
    log.warn(`Only an empty app shell that scripts fill in was read at ${urls(shells)}. Use --render to run them.`);
  }
  for (const part of parts) await part.warn?.();
  const message = gapMessage(account, Object.assign({}, ...parts.map(({ advice }) => advice)));
  const isTooMuch = (account.wanted - account.had) * 100 > account.wanted * settings.incompleteMax;
  if (message && isTooMuch) errors.add(message);
  else if (message) log.warn(message);
}
