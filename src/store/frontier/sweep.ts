// The end of a refresh: what becomes of the pages that it has not reached.

import { isFailedProbe, isPage, LISTED } from '../../model/flags.js';
import { hasFailed, isDivertedBase, keepsOldLinks, limitKeyOf } from '../../model/gaps.js';
import { because, PAGE_LIMIT_KEY } from '../../model/reasons.js';
import { NO_RESULT, type Row } from '../../model/rows.js';
import { behind, type RowTest } from './behind.js';
import { SHOWN } from './repeats.js';
import type { Commit } from './StorePart.js';
import { SupersededPages } from './SupersededPages.js';
import type { UnitOfWork } from './UnitOfWork.js';

export interface SweepPolicy {
  acceptsAnyChange: boolean;
  /** False where a page's error is the job's result, as in a link check. */
  keepsContent: boolean;
  /** Set when a limit that the user did not choose has left URLs out. */
  wasCut: boolean;
  /** Set when a trap has left URLs out, and the user has not accepted that. */
  metTrap: boolean;
}

/** Whether the run has seen all links: `doubtful` after a trap or a diversion, `partial` after a failure or a limit. */
type Coverage = 'whole' | 'doubtful' | 'partial';

/** The pages that this run has not reached. */
export interface Unreached {
  coverage: Coverage;
  /** Whether the user has removed the page from the crawl. */
  isGivenUp: RowTest;
  /** Whether another page has taken the page's place. */
  isSuperseded: RowTest;
  /** Whether the page lies behind one that failed, and so stays. */
  isHidden: RowTest;
  /** The ids of the unreached pages that are not hidden, and that came from a plain GET. */
  unlinked: number[];
}

export function isLeftOut({ grant, cause }: Row): boolean {
  return grant === 'none' || cause === 'robots' || cause === 'private';
}

function coverageAt(row: Row, acceptsAnyChange: boolean): Coverage {
  if (isFailedProbe(row)) return 'whole';
  if (row.cause === 'limit') return limitKeyOf(row) === PAGE_LIMIT_KEY ? 'partial' : 'whole';
  if (hasFailed(row) && (isPage(row.flags) || row.notes.copy)) return 'partial';
  return !acceptsAnyChange && isDivertedBase(row) ? 'doubtful' : 'whole';
}

/** Undefined in a first run. */
export async function findUnreached(commit: Commit, policy: SweepPolicy): Promise<Unreached | undefined> {
  const { unit } = commit;
  const { run } = unit.state;
  await unit.transaction.removeValues(SHOWN);
  if (run === 1) return undefined;
  const coverages = new Set<Coverage>([policy.wasCut ? 'partial' : policy.metTrap ? 'doubtful' : 'whole']);
  const supersededPages = new SupersededPages(run);
  const [failed, unlinked]: number[][] = [[], []];
  for await (const rows of unit.allRows()) {
    for (const row of rows) {
      supersededPages.add(row);
      if (row.run === run) {
        coverages.add(coverageAt(row, policy.acceptsAnyChange));
        if (keepsOldLinks(row)) failed.push(row.id);
      } else if (row.notes.copy?.redirectTo === null && isPage(row.flags) && !row.notes.request) unlinked.push(row.id);
    }
  }
  const superseded = supersededPages.ids();
  const hidden = await behind(unit, failed, (row) => row.run !== run);
  const givenUp = await commit.givenUp();
  return {
    coverage: coverages.has('partial') ? 'partial' : coverages.has('doubtful') ? 'doubtful' : 'whole',
    isGivenUp: (row) => givenUp.some((test) => test(row)),
    isSuperseded: ({ id }) => superseded.has(id),
    isHidden: ({ id }) => hidden[id] === 1,
    unlinked: unlinked.filter((id) => !hidden[id]),
  };
}

/**
 * A page that was not reached is gone, and one that the rules now leave out loses its records. If a failure or a limit
 * hid some page's links, nothing is certain, and unreached pages stay, but for the ids in `removed`.
 */
export async function dropUnreached(
  unit: UnitOfWork,
  { acceptsAnyChange }: SweepPolicy,
  { coverage, isHidden, isGivenUp, isSuperseded }: Unreached,
  removed: Set<number> = new Set(),
): Promise<void> {
  const mayGo = (row: Row): boolean =>
    (coverage === 'whole' && !isHidden(row)) || removed.has(row.id) || isGivenUp(row) || isSuperseded(row);
  for await (const rows of unit.allRows()) {
    for (const row of rows) forgetReplaced(unit, row, acceptsAnyChange);
    await dropLeftBehind(unit, rows.filter(mayGo));
  }
}

/** A diversion that the user has accepted is an ordinary redirect from then on. */
function forgetReplaced(unit: UnitOfWork, row: Row, acceptsDiversion: boolean): void {
  const { replaced, copy } = row.notes;
  if (!replaced && !(acceptsDiversion && copy?.isDiverted)) return;
  unit.edit(row);
  row.notes.replaced = undefined;
  if (copy && acceptsDiversion) copy.isDiverted = undefined;
  unit.dropBody(row, replaced?.body);
}

function markGone(row: Row, run: number): void {
  Object.assign(row, NO_RESULT, { run, timeMs: null, position: null, grant: 'none' });
  row.state = 'FETCH_IGNORED';
  row.reason = because(row.flags & LISTED && row.hops === 0 ? 'unlisted' : 'unlinked');
  row.change = 'gone';
  row.notes.decisions = [];
}

async function dropLeftBehind(unit: UnitOfWork, rows: Row[]): Promise<void> {
  const { run } = unit.state;
  const emptied: number[] = [];
  const removed: number[] = [];
  for (const row of rows) {
    const reached = row.run === run;
    if (reached && !(row.notes.copy && isLeftOut(row))) continue;
    unit.setBody(row, undefined);
    if (!row.notes.copy) {
      removed.push(row.id);
      continue;
    }
    unit.edit(row);
    row.notes.copy = undefined;
    emptied.push(row.id);
    if (!reached) markGone(row, run);
  }
  await unit.transaction.removeContents(emptied);
  await unit.transaction.removeRows(removed);
}
