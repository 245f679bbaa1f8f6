import { NO_RESULT, type Row } from '../storage/rows.js';
import type { Ledger } from './Ledger.js';

function isLeftOut({ grant, cause }: Row): boolean {
  return grant === 'none' || cause === 'robots' || cause === 'private';
}

function markGone(row: Row, run: number): void {
  Object.assign(row, NO_RESULT, { run, timeMs: null, ticket: null, grant: 'none' });
  row.state = 'FETCH_IGNORED';
  row.reason = 'nothing links to it any more';
  row.change = 'gone';
  row.notes.decisions = [];
}

/**
 * Ends a refresh. A page that was not reached is gone, and one that the rules now leave out loses its records.
 * If an error hid some page's links, nothing is certain, and everything stays.
 */
export async function sweep(ledger: Ledger): Promise<void> {
  const { run, tally } = ledger.state;
  if (run === 1 || tally.blindSpots > 0) return;
  for await (const rows of ledger.allRows()) {
    const emptied: number[] = [];
    const removed: number[] = [];
    for (const row of rows) {
      const reached = row.run === run;
      if (reached && !(row.notes.copy && isLeftOut(row))) continue;
      ledger.setBody(row, undefined);
      if (!row.notes.copy) {
        removed.push(row.id);
        continue;
      }
      ledger.edit(row);
      row.notes.copy = undefined;
      emptied.push(row.id);
      if (!reached) markGone(row, run);
    }
    await ledger.transaction.removeContents(emptied);
    await ledger.transaction.removeRows(removed);
  }
}
