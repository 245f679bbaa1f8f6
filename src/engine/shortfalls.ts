// What a run says when it did less than it was asked to.

import type { Summary } from '../api/events.js';
import { withTrapsJoined } from '../features/traps/reasons.js';
import { reasonOfKey } from '../model/Reason.js';
import type { Counted } from '../model/ReasonCounts.js';
import type { ByReason, Loss, Tally } from '../model/rows.js';
import type { Accounts } from './account.js';
import { ACCEPT_LOSS, gapMessage, urls } from './gapMessage.js';
import type { SpiderContext } from './SpiderContext.js';

/** So many of the links that were left alone are named. */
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

export function limitsOf({ store, crawl }: SpiderContext): Summary['limits'] {
  const limits = withTrapsJoined(listed(store.state.tally.limits));
  return limits.map((entry) => ({ ...entry, reason: crawl.words(entry.reason) }));
}

/** The setting to name, where a reason has stopped nearly all of the crawl. */
function settingFor({ reason: [code], count }: Counted, { pages }: Tally): string | null {
  const stoppedNearlyAll = pages <= 1 || (code !== 'otherSite' && count >= 9 * pages);
  return (stoppedNearlyAll && SETTINGS.get(code)) || null;
}

export function leftOutOf({ store, crawl }: SpiderContext): Summary['leftOut'] {
  const { tally } = store.state;
  return listed(tally.leftOut).map((entry) => ({
    ...entry,
    reason: crawl.words(entry.reason),
    setting: settingFor(entry, tally),
  }));
}

async function tellLinksLeftAlone({ crawl, log }: SpiderContext): Promise<void> {
  const named: string[] = [];
  let count = 0;
  for await (const { url } of crawl.rowsCausedBy(['action'])) if (++count <= MOST_NAMED) named.push(`  ${url}`);
  if (count === 0) return;
  const more =
    count > MOST_NAMED
      ? [`  and ${count - MOST_NAMED} more: jspider export resources --where state=FETCH_IGNORED`]
      : [];
  const subject = count === 1 ? '1 link was' : `${count} links were`;
  log.warn(
    [
      `${subject} left alone, since following with your login could change the site:`,
      ...named,
      ...more,
      'To follow those that only show a page, set site.login.follow to a pattern for their URLs.',
    ].join('\n'),
  );
}

/** Gaps above `jspider.incomplete.max` are an error. All else is a warning. */
export async function tellShortfalls(context: SpiderContext, { account, traps, deadHosts }: Accounts): Promise<void> {
  const { log, errors, settings, crawl } = context;
  const { tally, list, loss } = context.store.state;
  if (list?.removed && !loss)
    log.warn(`URLs that are no longer listed, and whose results are removed: ${list.removed}.`);
  for (const trap of withTrapsJoined(traps.list()))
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
    log.warn(`Only an empty shell that scripts fill in was read at ${urls(shells)}. Use --render to run them.`);
  }
  await tellLinksLeftAlone(context);
  const message = gapMessage(account);
  const isTooMuch = (account.wanted - account.had) * 100 > account.wanted * settings.incompleteMax;
  if (message && isTooMuch) errors.add(message);
  else if (message) log.warn(message);
}

export function lossMessage({ unit, lost, of, example }: Loss, lossMax: number, { crawl }: SpiderContext): string {
  return (
    `This refresh would drop ${lost} of ${of} ${unit}, which is over ${lossMax}% (jspider.refresh.loss.max), such as ` +
    `${unit === 'records' ? 'those of ' : ''}${crawl.words(example)}. The last results are kept. ${ACCEPT_LOSS}`
  );
}
