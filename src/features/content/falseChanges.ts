import { type NoiseJudge, piecesOf } from '../../store/frontier/NoiseJudge.js';
import type { UnitOfWork } from '../../store/frontier/UnitOfWork.js';

/** A content page in which only noise has changed is the same as before. */
export async function undoFalseChanges(unit: UnitOfWork, judge: NoiseJudge): Promise<void> {
  const { state, transaction } = unit;
  if (!state.tally.changes.changed || state.previousRun === 0) return;
  for await (const rows of unit.allRows()) {
    for (const row of rows) {
      if (row.run !== state.run || row.change !== 'changed' || row.notes.leftOut || !row.notes.copy?.signature)
        continue;
      const [now, before] = [
        await piecesOf(transaction, row.id, 'current'),
        await piecesOf(transaction, row.id, 'previous'),
      ];
      // Where no piece differs, the change may lie in what the pieces do not show.
      if (!now || !before || now.hashes.join() === before.hashes.join() || !(await judge.areAlike(row, now, before)))
        continue;
      unit.edit(row);
      row.change = 'same';
    }
  }
}
