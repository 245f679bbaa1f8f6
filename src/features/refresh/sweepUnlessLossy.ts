// Runs on the store's thread.

import { parseBlocks } from '../../html/signature/blocks.js';
import { compareBlocks, isMostly } from '../../html/signature/compare.js';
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

/** What the site says of a page that nothing links to: that it is gone, or what it now shows. */
export interface DoubtAnswer {
  id: number;
  isGone: boolean;
  forwardsTo?: string;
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

/** The ids of the stubs that lead to a new page, each to its own. */
async function forwardedAmong(unit: UnitOfWork, answers: DoubtAnswer[]): Promise<number[]> {
  const targets = answers.flatMap(({ forwardsTo }) => forwardsTo ?? []);
  await unit.loadKeys(targets);
  const isOwnNewPage = (url: string): boolean => {
    const row = unit.byKey(url);
    const isNew = row?.run === unit.state.run && row.change === 'new' && !row.notes.copy?.signature?.shows;
    return isNew && targets.indexOf(url) === targets.lastIndexOf(url);
  };
  return answers.flatMap(({ id, forwardsTo }) => (forwardsTo !== undefined && isOwnNewPage(forwardsTo) ? id : []));
}

/** Those of the blocks that stand on one of the pages. */
async function foundOn(unit: UnitOfWork, ids: number[], blocks: Set<number>): Promise<Set<number>> {
  const [pages, found] = [new Samples(unit.transaction, 'current'), new Set<number>()];
  for (const id of blocks.size > 0 ? ids : []) {
    for (const block of (await pages.blocksOf(id))?.all ?? []) if (blocks.has(block)) found.add(block);
  }
  return found;
}

/** Many sites answer 200 for a page that they no longer have, so one whose content is gone or has moved counts too. */
async function removedAmong(unit: UnitOfWork, answers: DoubtAnswer[]): Promise<Set<number>> {
  const removed = new Set([
    ...answers.flatMap(({ id, isGone }) => (isGone ? id : [])),
    ...(await forwardedAmong(unit, answers)),
  ]);
  const shown = answers.filter(({ id, blocks }) => blocks !== undefined && !removed.has(id));
  const before = new Samples(unit.transaction, 'previous');
  const newPages: number[] = [];
  for await (const rows of shown.length > 0 ? unit.allRows() : []) {
    for (const row of rows) {
      if (row.change !== 'new') before.add(row, row.notes.replaced?.copy ?? row.notes.copy);
      else if (row.run === unit.state.run) newPages.push(row.id);
    }
  }
  await unit.loadIds(shown.map(({ id }) => id));
  const contents = new Map<number, number[]>();
  for (const { id, blocks } of shown) {
    const old = await before.blocksOf(id);
    if (!old) continue;
    const frame = await before.frameOf((unit.byId(id) as Row).site);
    const change = compareBlocks(old, parseBlocks(blocks as string), frame);
    if (!change.keepsContent && !change.lostFrame && change.isShort && change.lost.length > 0) removed.add(id);
    else
      contents.set(
        id,
        [...old.all].filter((block) => !frame.has(block) && !old.names.includes(block)),
      );
  }
  const found = await foundOn(unit, newPages, new Set([...contents.values()].flat()));
  for (const [id, content] of contents) if (isMostly(content, (block) => found.has(block))) removed.add(id);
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
