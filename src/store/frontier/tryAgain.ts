// An outage or a ban must not cost the pages that met it.

import { IN_FULL, isFailedProbe } from '../../model/flags.js';
import { GAP_CAUSES, isGet, isPassingFailure } from '../../model/gaps.js';
import type { Row } from '../../model/rows.js';
import type { UnitOfWork } from './UnitOfWork.js';

/** Whether the row is to be asked for once more before the run ends. Until then its failure is told to nobody. */
export function awaitsLastTry(row: Row): boolean {
  const { run, flags, cause, notes } = row;
  if (notes.lastTryIn === run || !(flags & IN_FULL) || !isGet(row) || isFailedProbe(row)) return false;
  return cause === 'wall' ? row.status !== null && row.status < 400 : isPassingFailure(row);
}

/** For a run in which nothing waits any more. */
export async function queueLastTries(unit: UnitOfWork, includesWalls: boolean): Promise<void> {
  for await (const rows of unit.rowsCausedBy(GAP_CAUSES)) {
    for (const row of rows) {
      if (!awaitsLastTry(row) || (row.cause === 'wall' && !includesWalls)) continue;
      unit.queue(row);
      row.notes.lastTryIn = row.run;
    }
  }
}

/** For a process that carries a run on: such a failure is a common reason to stop a crawl. */
export async function queuePassingFailures(unit: UnitOfWork): Promise<void> {
  for await (const rows of unit.rowsCausedBy(GAP_CAUSES)) {
    for (const row of rows) {
      if (row.cause !== 'wait' && !isPassingFailure(row)) continue;
      unit.queue(row);
      row.notes.lastTryIn = undefined;
    }
  }
}
