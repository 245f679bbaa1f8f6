// Transient failures get a last try at the end of the run, so that a short outage or ban costs no pages.

import { isFailedProbe } from '../../model/flags.js';
import { GAP_CAUSES, isGet, isTransientFailure } from '../../model/gaps.js';
import type { Row } from '../../model/rows.js';
import type { UnitOfWork } from './UnitOfWork.js';

function hasLastTryLeft(row: Row): boolean {
  return row.notes.lastTryIn !== row.run && row.grant === 'full' && isGet(row) && !isFailedProbe(row);
}

/** Whether the row is to be asked for once more before the run ends. Until then no listener hears of its failure. */
export function awaitsLastTry(row: Row): boolean {
  return isTransientFailure(row) && hasLastTryLeft(row);
}

/** Does nothing for a row that has had its last try. */
export function queueLastTry(unit: UnitOfWork, row: Row): void {
  if (!hasLastTryLeft(row)) return;
  unit.queue(row);
  row.notes.lastTryIn = row.run;
}

async function* failedRows(unit: UnitOfWork): AsyncIterable<Row> {
  const { FETCH_ERROR, FETCH_FORBIDDEN } = unit.state.tally.states;
  for await (const rows of FETCH_ERROR || FETCH_FORBIDDEN ? unit.rowsCausedBy(GAP_CAUSES) : []) yield* rows;
}

/** Call when the queue is empty. */
export async function queueLastTries(unit: UnitOfWork): Promise<void> {
  for await (const row of failedRows(unit)) if (isTransientFailure(row)) queueLastTry(unit, row);
}

/** For a process that carries a run on: a transient failure is a common reason to stop a crawl. */
export async function queueTransientFailures(unit: UnitOfWork): Promise<void> {
  for await (const row of failedRows(unit)) {
    if (row.cause !== 'wait' && !isTransientFailure(row)) continue;
    unit.queue(row);
    row.notes.lastTryIn = undefined;
  }
}
