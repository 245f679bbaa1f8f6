import { guardsRefresh } from '../model/blindSpots.js';
import { LISTED } from '../model/flags.js';
import { NO_RESULT, type Row } from '../model/rows.js';
import { isLeftOut, lossOf } from './loss.js';
import { SHOWN } from './repeats.js';
import { restore } from './restore.js';
import { Successions } from './Successions.js';
import type { UnitOfWork } from './UnitOfWork.js';
import { findUnlisted } from './unlisted.js';

/** So many pages may always go. */
const FREE_LOSS = 5;

export interface SweepPolicy {
  /** The percentage of its pages that a refresh may drop. */
  lossMax: number;
  /** Set when a limit that the user did not choose has left URLs out. */
  wasCut: boolean;
}

function markGone(row: Row, run: number): void {
  Object.assign(row, NO_RESULT, { run, timeMs: null, position: null, grant: 'none' });
  row.state = 'FETCH_IGNORED';
  row.reason = row.flags & LISTED && row.hops === 0 ? 'it is no longer listed' : 'nothing links to it any more';
  row.change = 'gone';
  row.notes.decisions = [];
}

/**
 * Ends a refresh. A page that was not reached is gone, and one that the rules now leave out loses its records. If an
 * error or a limit hid some page's links, nothing is certain, and those stay. A refresh that loses too much is taken back.
 */
export async function sweep(unit: UnitOfWork, { lossMax, wasCut }: SweepPolicy): Promise<void> {
  const { state } = unit;
  await unit.transaction.removeValues(SHOWN);
  if (state.run === 1) return;
  const seesAll = state.tally.blindSpots === 0 && !wasCut;
  const successions = new Successions(state.run);
  for await (const rows of unit.allRows()) for (const row of rows) successions.add(row);
  const succeeded = successions.succeeded();
  const isUnlisted = await findUnlisted(unit);
  const mayGo = (row: Row): boolean => succeeded.has(row.id) || isUnlisted?.(row) === true;
  const loss = state.previousRun > 0 && guardsRefresh(lossMax) ? await lossOf(unit, mayGo) : undefined;
  if (loss?.example && loss.lost > Math.max(FREE_LOSS, (loss.pages * lossMax) / 100)) {
    Object.assign(state, { loss, phase: 'baseFailed' });
    for await (const rows of unit.allRows()) await restore(unit, rows);
    return;
  }
  for await (const rows of unit.allRows()) {
    for (const row of rows) forgetReplaced(unit, row);
    await dropLeftBehind(unit, seesAll ? rows : rows.filter(mayGo));
  }
}

function forgetReplaced(unit: UnitOfWork, row: Row): void {
  const { replaced } = row.notes;
  if (!replaced) return;
  unit.edit(row);
  row.notes.replaced = undefined;
  unit.dropBody(row, replaced.body);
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
