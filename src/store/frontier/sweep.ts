import { findUnlisted } from '../../features/lists/unlisted.js';
import { isLeftOut, type LossPolicy, lossOf, type Unreached } from '../../features/refresh/loss.js';
import { parseBlocks } from '../../html/signature/blocks.js';
import { compareBlocks } from '../../html/signature/compare.js';
import { isFailedProbe, isPage, LISTED } from '../../model/flags.js';
import { guardsRefresh, hasFailed, isDivertedBase, keepsOldLinks, limitKeyOf } from '../../model/gaps.js';
import { type Job, jobOf } from '../../model/Job.js';
import { because, PAGE_LIMIT_KEY } from '../../model/reasons.js';
import { NO_RESULT, type Row } from '../../model/rows.js';
import { behind } from './behind.js';
import { SHOWN } from './repeats.js';
import { restore } from './restore.js';
import { Samples } from './Samples.js';
import { Successions } from './Successions.js';
import type { UnitOfWork } from './UnitOfWork.js';

/** So many of the pages that nothing links to are asked for, to learn whether they are gone. */
const MOST_ASKED = 100;

export interface SweepPolicy extends LossPolicy {
  /** Set when a limit that the user did not choose has left URLs out. */
  wasCut: boolean;
  /** Set when a trap has, and the user has not accepted that. */
  metTrap: boolean;
  /** Set once the pages in doubt have been asked for. */
  answers?: DoubtAnswer[];
}

/** What the site says of a page that nothing links to: that it is gone, or the blocks that it now shows. */
export interface DoubtAnswer {
  id: number;
  isGone: boolean;
  blocks?: string;
}

/** What may have kept the run from seeing a link: nothing, a trap or a diverted page, or a failure or limit. */
type Sight = 'whole' | 'doubtful' | 'partial';

function sightAt(row: Row, isGuarded: boolean): Sight {
  if (isFailedProbe(row)) return 'whole';
  if (row.cause === 'limit') return limitKeyOf(row) === PAGE_LIMIT_KEY ? 'partial' : 'whole';
  if (hasFailed(row) && (isPage(row.flags) || row.notes.copy)) return 'partial';
  return isGuarded && isDivertedBase(row) ? 'doubtful' : 'whole';
}

function markGone(row: Row, run: number): void {
  Object.assign(row, NO_RESULT, { run, timeMs: null, position: null, grant: 'none' });
  row.state = 'FETCH_IGNORED';
  row.reason = because(row.flags & LISTED && row.hops === 0 ? 'unlisted' : 'unlinked');
  row.change = 'gone';
  row.notes.decisions = [];
}

/** Many sites answer 200 for a page that they no longer have, so one that has lost its content counts too. */
async function removedAmong(unit: UnitOfWork, answers: DoubtAnswer[], before: Samples): Promise<Set<number>> {
  const removed = new Set<number>();
  await unit.loadIds(answers.map(({ id }) => id));
  for (const { id, isGone, blocks } of answers) {
    const old = blocks === undefined ? undefined : await before.blocksOf(id);
    const change =
      old && compareBlocks(old, parseBlocks(blocks as string), await before.frameOf((unit.byId(id) as Row).site));
    if (isGone || (change && !change.keepsContent && !change.lostFrame && change.isShort && change.lost.length > 0))
      removed.add(id);
  }
  return removed;
}

async function survey(
  unit: UnitOfWork,
  { lossMax, wasCut, metTrap, answers = [] }: SweepPolicy,
): Promise<{ sight: Sight; unreached: Unreached; unlinked: number[]; removed: Set<number> }> {
  const { run } = unit.state;
  const sights = new Set<Sight>([wasCut ? 'partial' : metTrap ? 'doubtful' : 'whole']);
  const before = new Samples(unit.transaction, 'previous');
  const successions = new Successions(run);
  const [failed, unlinked]: number[][] = [[], []];
  for await (const rows of unit.allRows()) {
    for (const row of rows) {
      successions.add(row);
      if (answers.length > 0 && row.change !== 'new') before.add(row, row.notes.replaced?.copy ?? row.notes.copy);
      if (row.run === run) sights.add(sightAt(row, guardsRefresh(lossMax)));
      if (row.run === run && keepsOldLinks(row)) failed.push(row.id);
      if (row.run !== run && row.notes.copy?.redirectTo === null && isPage(row.flags) && !row.notes.request)
        unlinked.push(row.id);
    }
  }
  const succeeded = successions.succeeded();
  const removed = await removedAmong(unit, answers, before);
  const asked = new Set(answers.map(({ id }) => id));
  // The pages that were not asked for are taken to be gone in the same share.
  const isRemoved = ({ id }: Row): boolean =>
    asked.has(id) ? removed.has(id) : id % MOST_ASKED < (MOST_ASKED * removed.size) / asked.size;
  const hidden = await behind(unit, failed, (row) => row.run !== run);
  return {
    sight: sights.has('partial') ? 'partial' : sights.has('doubtful') ? 'doubtful' : 'whole',
    unreached: {
      isUnlisted: (await findUnlisted(unit)) ?? ((): boolean => false),
      isSucceeded: ({ id }) => succeeded.has(id),
      isHidden: ({ id }) => hidden[id] === 1,
      isRemoved,
    },
    unlinked: unlinked.filter((id) => !hidden[id]),
    removed,
  };
}

/**
 * Ends a refresh. A page that was not reached is gone, and one that the rules now leave out loses its records. If a
 * failure or a limit hid some page's links, nothing is certain, and those stay. A refresh that loses too much is taken
 * back. Where the site can settle a doubt, this changes nothing, and answers with the pages to ask for.
 */
export async function sweep(unit: UnitOfWork, policy: SweepPolicy): Promise<Job[]> {
  const { state, transaction } = unit;
  await transaction.removeValues(SHOWN);
  if (state.run === 1) return [];
  const { sight, unreached, unlinked, removed } = await survey(unit, policy);
  const isGuarded = state.previousRun > 0 && guardsRefresh(policy.lossMax);
  const loss = isGuarded ? await lossOf(unit, policy, unreached) : undefined;
  // Other rules may no longer allow those pages.
  const mayAsk = !policy.answers && state.previousScope === state.fingerprints.scope && unlinked.length > 0;
  if (mayAsk && (loss || sight === 'doubtful')) {
    const step = Math.ceil(unlinked.length / MOST_ASKED);
    return (await transaction.rowsById(unlinked.filter((_, index) => index % step === 0))).map(jobOf);
  }
  if (loss) {
    Object.assign(state, { loss, phase: 'baseFailed' });
    for await (const rows of unit.allRows()) await restore(unit, rows, true);
    return [];
  }

  const mayGo = (row: Row): boolean =>
    (sight === 'whole' && !unreached.isHidden(row)) ||
    removed.has(row.id) ||
    unreached.isUnlisted(row) ||
    unreached.isSucceeded(row);
  for await (const rows of unit.allRows()) {
    for (const row of rows) forgetReplaced(unit, row, isGuarded);
    await dropLeftBehind(unit, rows.filter(mayGo));
  }
  return [];
}

/** A diversion that the user has accepted is an ordinary redirect from then on. */
function forgetReplaced(unit: UnitOfWork, row: Row, keepsDiversion: boolean): void {
  const { replaced, copy } = row.notes;
  if (!replaced && (keepsDiversion || !copy?.isDiverted)) return;
  unit.edit(row);
  row.notes.replaced = undefined;
  if (copy && !keepsDiversion) copy.isDiverted = undefined;
  unit.dropBody(row, replaced?.body);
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
