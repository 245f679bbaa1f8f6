import { ConfigError } from '../../api/errors.js';
import { baseAt } from '../../model/base.js';
import type { StartingPoint } from '../../model/fetching.js';
import type { Choices, CrawlState, Fingerprints, ListIdentity } from '../../model/rows.js';
import { emptyTally } from '../../model/tally.js';
import { matchesMigratedChoices } from '../migration/choices.js';
import { saveLeftOutPages, snapshotOmittedPages } from '../storage/omittedPages.js';
import { forgetMistakes } from '../storage/pluginMistakes.js';
import type { Transaction } from '../storage/Storage.js';
import { COUNTERS } from './heldBack.js';
import { renewConfiguredCookies } from './StoredCookies.js';
import { ROWS_PER_BATCH } from './UnitOfWork.js';

export interface RunRequest {
  start: StartingPoint;
  list: ListIdentity | undefined;
  choices: Choices;
  fingerprints: Fingerprints;
  /** Names the store in messages. */
  place: string;
  fresh: boolean;
  /** The features' groups of stored values that a new run starts without. */
  groupsOfRun: string[];
  sharing: Sharing | undefined;
}

/** How a process shares its run with others. */
export interface Sharing {
  /** The notice to give, if a fresh start would undo the work of other processes. */
  keepsFromFreshStart(): Promise<string | undefined>;
  /** Whether this process joins the stored run, in place of beginning a new one. Throws if it may do neither. */
  joins(stored: CrawlState, request: RunRequest): Promise<boolean>;
  /** Wraps each call that a commit makes to the main thread. */
  callMainThread<T>(call: () => Promise<T>): Promise<T>;
  /** Wraps work that uses `callMainThread`, and may run that work again. */
  persist<T>(work: () => Promise<T>): Promise<T>;
}

export interface OpenedRun {
  state: CrawlState;
  mode: 'new' | 'resume' | 'refresh';
  /** Why the mode is not the one that the user would expect. */
  notice?: string;
}

function nameOf(url: string, local: CrawlState['local'], list: ListIdentity | undefined): string {
  if (list?.name) return `the list ${list.name}`;
  return local ? `${local.path} (as ${url})` : url;
}

function checkSameCrawl(stored: CrawlState, { start, list, place }: RunRequest): void {
  const [old, wanted] = [nameOf(stored.typedUrl, stored.local, stored.list), nameOf(start.url, start.mount, list)];
  if (old === wanted) return;
  throw new ConfigError(
    `${place} holds the crawl of ${old}, not of ${wanted}. ` +
      'Choose another --out, or replace that crawl with --fresh.',
  );
}

/** Whether the user asks for pages to be read as before, by whichever release. */
export function hasSameChoices({ fingerprints: stored }: CrawlState, { fingerprints, choices }: RunRequest): boolean {
  return stored.choices === fingerprints.choices || matchesMigratedChoices(stored, choices);
}

/** A first run whose base URL failed, perhaps by a typing error, stands in no other crawl's way. */
function holdsNothing(stored: CrawlState | undefined): boolean {
  return stored?.phase === 'rejected' && stored.run === 1;
}

/** Decides between a first run, carrying one on, and a refresh. */
export async function openRun(transaction: Transaction, request: RunRequest): Promise<OpenedRun> {
  const { start, list, fingerprints } = request;
  const { strippedParams } = request.choices;
  const found = await transaction.state();
  const tooLate = request.fresh ? await request.sharing?.keepsFromFreshStart() : undefined;
  const stored = (request.fresh && !tooLate) || holdsNothing(found) ? undefined : found;
  if (found && !stored) await transaction.clear();
  const resumable = stored?.phase === 'crawling' || stored?.phase === 'paused';
  const isEdited = stored?.list?.digest !== list?.digest;
  if (stored) {
    checkSameCrawl(stored, request);
    if (
      (await request.sharing?.joins(stored, request)) ||
      (resumable && !isEdited && hasSameChoices(stored, request))
    ) {
      const isUpgraded = resumable && stored.fingerprints.release !== fingerprints.release;
      // The stored scope stays until the rules have decided again.
      stored.fingerprints = { ...fingerprints, scope: stored.fingerprints.scope };
      if (resumable) stored.phase = 'crawling';
      await transaction.saveState(stored);
      return { state: stored, mode: 'resume', notice: tooLate ?? (isUpgraded ? UPGRADED : undefined) };
    }
    // After an unfinished run, the last finished one is still the one to compare with.
    if (stored.phase === 'finished') {
      await transaction.snapshot();
      await snapshotOmittedPages(transaction);
    }
    if (!hasSameChoices(stored, request)) await saveLeftOutPages(transaction, { ids: [], collections: [] });
    for (const group of [COUNTERS, ...request.groupsOfRun]) await transaction.removeValues(group);
    await forgetMistakes(transaction);
    await emptyQueue(transaction);
    if (stored.phase === 'rejected' || stored.tally.blockedCopies) await renewConfiguredCookies(transaction);
  }
  const state: CrawlState = {
    typedUrl: start.url,
    local: start.mount,
    base: baseAt(start.url, start.mount),
    list: list && { ...list, stored: 0 },
    strippedParams: strippedParams.length > 0 ? strippedParams : undefined,
    run: (stored?.run ?? 0) + 1,
    previousRun: stored?.phase === 'finished' ? stored.run : (stored?.previousRun ?? 0),
    previousScope: stored?.fingerprints.scope,
    phase: 'crawling',
    nextId: stored?.nextId ?? 1,
    nextPosition: stored?.nextPosition ?? 1,
    cookieVersion: stored?.cookieVersion ?? 0,
    fingerprints,
    tally: emptyTally(),
  };
  await transaction.saveState(state);
  const notice = resumable ? (isEdited ? CHANGED_LIST : CHANGED_PLUGINS) : undefined;
  return { state, mode: stored ? 'refresh' : 'new', notice };
}

const UPGRADED =
  'Another release of jspider began this crawl. It carries on, and its next refresh reads the earlier pages again.';
const CHANGED_LIST = 'The starting points have changed since the crawl stopped, so every page is asked for again.';
const CHANGED_PLUGINS =
  'The plugins, parser rules or stripped parameters have changed since the crawl stopped, so every page is read again.';

async function emptyQueue(transaction: Transaction): Promise<void> {
  for (const site of await transaction.waitingSites()) {
    for (;;) {
      const rows = await transaction.waitingAfter(site, 0, ROWS_PER_BATCH);
      if (rows.length === 0) break;
      await transaction.updateRows(rows.map((row) => ({ ...row, position: null })));
    }
  }
}
