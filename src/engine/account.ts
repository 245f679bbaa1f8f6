// The one account of a run's result: what the job wanted, what it has, and what is missing.

import type { Account } from '../api/events.js';
import type { Cause } from '../api/records.js';
import { isCrawled, type Site } from '../config/sites/Sites.js';
import { IN_FULL, IS_SITEMAP, isFailedProbe, isPage, LISTED } from '../model/flags.js';
import { GAP_CAUSES, hasFailed, isFailingStatus, isGoneStatus, limitKeyOf } from '../model/gaps.js';
import { ReasonCounts } from '../model/ReasonCounts.js';
import { GAPS } from '../model/RecordBuffer.js';
import { because, CORE_WORDING, PAGE_LIMIT_KEY } from '../model/reasons.js';
import type { Row } from '../model/rows.js';
import { isGrownLinkByLink } from '../model/url/shape.js';
import { waits } from '../store/frontier/heldBack.js';
import { JobNeeds } from './JobNeeds.js';
import { refusedRequirements } from './refusedRequirements.js';
import type { SpiderContext } from './SpiderContext.js';

/** After so many errors, the base URL is asked for again to learn whether the site as a whole has turned us away. */
const LEAST_ERRORS = 3;
/** A host that cannot be reached at all is a dead link to a visitor too. */
const DEAD_HOST: (Cause | null)[] = ['dns', 'refused', 'tls'];
const SIZE_KEYS: Partial<Record<Row['state'], string>> = {
  FETCH_ERROR: 'site.download.max',
  PARSE_ERROR: 'site.parse.max',
};

/**
 * What a row without a page means for the result. `settled` is a definite result. An `error` is a status that is
 * definite as long as the site serves other pages.
 */
type Category = 'gap' | 'error' | 'trap' | 'deadHost' | 'settled';

export interface Accounts {
  account: Account;
  /** `traps` and `deadHosts` do not count against the result, but the user is warned of them. */
  traps: ReasonCounts;
  deadHosts: ReasonCounts;
  /** Whether a limit that the user did not choose has left URLs out. */
  wasCut: boolean;
}

function limitCategory(row: Row, { settings }: Site): Category {
  const key = limitKeyOf(row) ?? '';
  if (key === PAGE_LIMIT_KEY || settings.givenKeys.includes(key) || !(row.flags & IN_FULL)) return 'settled';
  // A trap that a feature has judged by its content is no loss. One that a fixed limit has cut may be.
  const isJudged =
    row.cause === 'trap' && row.reason !== null && (waits(row.reason) || !(row.reason[0] in CORE_WORDING));
  return isJudged || isGrownLinkByLink(row, settings.max) ? 'trap' : 'gap';
}

function failureCategory(row: Row, site: Site, { store }: Pick<SpiderContext, 'store'>, needs: JobNeeds): Category {
  const { cause, status, state, flags } = row;
  const isOwn = isCrawled(site) || (flags & LISTED) !== 0;
  const sizeKey =
    cause === 'size' ? SIZE_KEYS[state] : cause === 'wait' && state === 'FETCH_FORBIDDEN' && 'site.wait.max';
  if (sizeKey && site.settings.givenKeys.includes(sizeKey)) return 'settled';
  const isStatusData = needs.isPlain && status !== null && status >= 300 && cause !== 'wall' && cause !== 'wait';
  if (isStatusData || !hasFailed(row))
    return isOwn && cause === 'status' && !isGoneStatus(status) ? 'error' : 'settled';
  if (needs.isPlain && !isOwn && !(flags & IS_SITEMAP)) return 'settled';
  // In a check of a list, what became of each request is the result, as long as the request was made.
  const wasAsked = cause !== 'outage' && !(cause === 'status' && status === null);
  if (needs.isPlain && flags & LISTED && state !== 'PARSE_ERROR' && wasAsked) return 'settled';
  const isNamed = store.state.list ? isOwn : row.site === new URL(store.state.base.url).origin || site.settings.handle;
  return DEAD_HOST.includes(cause) && !isNamed && !row.notes.copy ? 'deadHost' : 'gap';
}

function categoryOf(row: Row, context: Pick<SpiderContext, 'sites' | 'store'>, needs: JobNeeds): Category {
  const site = context.sites.get(row.site, context.store.state.base);
  const isLimited = row.grant === 'none';
  if (isFailedProbe(row) || (!isLimited && row.grant !== 'full')) return 'settled';
  const category = isLimited ? limitCategory(row, site) : failureCategory(row, site, context, needs);
  return category === 'settled' || category === 'trap' || needs.wants(row) ? category : 'settled';
}

/** `statusOf` requests a URL outside the crawl. Without it, every error status counts as definite. */
export async function takeAccount(
  context: Pick<SpiderContext, 'store' | 'crawl' | 'settings' | 'sites' | 'plugins' | 'sink'>,
  statusOf: ((url: string) => Promise<number | undefined>) | undefined,
): Promise<Accounts> {
  const { store, crawl, settings } = context;
  const needs = new JobNeeds(context);
  const [gap, error, trap, deadHost] = [new ReasonCounts(), new ReasonCounts(), new ReasonCounts(), new ReasonCounts()];
  let wasCut = false;
  for await (const row of crawl.rowsCausedBy(GAP_CAUSES)) {
    const category = categoryOf(row, context, needs);
    if (category !== 'settled') ({ gap, error, trap, deadHost })[category].add(row);
    wasCut ||= category === 'gap' && row.grant === 'none' && isPage(row.flags);
  }
  for await (const row of refusedRequirements(context))
    gap.add({ ...row, reason: because('nextPage', row.reason ?? '') });
  for await (const { url, message } of crawl.records<{ url: string; message: string }>(GAPS))
    gap.add({ url, cause: 'parse', reason: because('text', message) });

  const { base, list, tally } = store.state;
  if (statusOf && error.total >= LEAST_ERRORS && !list && settings.data === null) {
    const status = await statusOf(base.url);
    const isShut = status === undefined || isFailingStatus(status) || (status >= 400 && !isGoneStatus(status));
    if (isShut) gap.addAll(error, (reason) => because('baseFailedToo', reason));
  }
  const had = tally.pagesHad + (needs.wantsAssets ? tally.assetsHad : 0);
  const missing = gap.list().map((entry) => ({ ...entry, reason: crawl.words(entry.reason) }));
  return { account: { wanted: had + gap.total, had, missing }, traps: trap, deadHosts: deadHost, wasCut };
}
