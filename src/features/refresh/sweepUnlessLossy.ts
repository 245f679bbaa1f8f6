// Runs on the store's thread.

import { parseBlocks } from '../../html/signature/blocks.js';
import { compareBlocks } from '../../html/signature/compare.js';
import { type QueuedRequest, queuedRequestOf } from '../../model/QueuedRequest.js';
import type { Row } from '../../model/rows.js';
import { restore } from '../../store/frontier/restore.js';
import { Samples } from '../../store/frontier/Samples.js';
import type { Commit } from '../../store/frontier/StorePart.js';
import { dropUnreached, findUnreached, type SweepPolicy } from '../../store/frontier/sweep.js';
import type { UnitOfWork } from '../../store/frontier/UnitOfWork.js';
import { type Loss, type LossPolicy, lossOf } from './loss.js';

/** So many of the pages that nothing links to are asked for, to learn whether they are gone. */
const MOST_ASKED = 100;

/** What the site says of a page that nothing links to: that it is gone, or the blocks that it now shows. */
export interface DoubtAnswer {
  id: number;
  isGone: boolean;
  blocks?: string;
}

export interface GuardPolicy extends SweepPolicy, LossPolicy {
  /** Set once the pages in doubt have been asked for. */
  answers?: DoubtAnswer[];
}

export interface SweepResult {
  /** Nothing has changed: these pages are to be asked for first. */
  inDoubt?: QueuedRequest[];
  /** The refresh was taken back. */
  loss?: Loss;
}

/** Many sites answer 200 for a page that they no longer have, so one that has lost its content counts too. */
async function removedAmong(unit: UnitOfWork, answers: DoubtAnswer[]): Promise<Set<number>> {
  const removed = new Set(answers.flatMap(({ id, isGone }) => (isGone ? id : [])));
  const shown = answers.filter(({ blocks }) => blocks !== undefined);
  const before = new Samples(unit.transaction, 'previous');
  for await (const rows of shown.length > 0 ? unit.allRows() : []) {
    for (const row of rows) if (row.change !== 'new') before.add(row, row.notes.replaced?.copy ?? row.notes.copy);
  }
  await unit.loadIds(shown.map(({ id }) => id));
  for (const { id, blocks } of shown) {
    const old = await before.blocksOf(id);
    if (!old) continue;
    const change = compareBlocks(old, parseBlocks(blocks as string), await before.frameOf((unit.byId(id) as Row).site));
    if (!change.keepsContent && !change.lostFrame && change.isShort && change.lost.length > 0) removed.add(id);
  }
  return removed;
}

export async function sweepUnlessLossy(commit: Commit, policy: GuardPolicy): Promise<SweepResult> {
  const { unit } = commit;
  const { state, transaction } = unit;
  const unreached = await findUnreached(commit, policy);
  if (!unreached) return {};
  const { answers = [] } = policy;
  const [asked, removed] = [new Set(answers.map(({ id }) => id)), await removedAmong(unit, answers)];
  // The pages that were not asked for are taken to be gone in the same share.
  const isRemoved = ({ id }: Row): boolean =>
    asked.has(id) ? removed.has(id) : id % MOST_ASKED < (MOST_ASKED * removed.size) / asked.size;
  const loss = await lossOf(unit, policy, { ...unreached, isRemoved });

  const { unlinked, coverage } = unreached;
  // Other rules may no longer allow those pages.
  const mayAsk = !policy.answers && state.previousScope === state.fingerprints.scope && unlinked.length > 0;
  if (mayAsk && (loss || coverage === 'doubtful')) {
    const step = Math.ceil(unlinked.length / MOST_ASKED);
    return {
      inDoubt: (await transaction.rowsById(unlinked.filter((_, index) => index % step === 0))).map(queuedRequestOf),
    };
  }
  if (loss) {
    state.phase = 'rejected';
    for await (const rows of unit.allRows()) await restore(unit, rows, true);
  } else await dropUnreached(unit, policy, unreached, removed);
  return { loss };
}
