import { type Row, resultOf, UNREAD } from '../../model/rows.js';
import type { UnitOfWork } from './UnitOfWork.js';

/**
 * Gives rows back the copy, links and records that this refresh replaced. With `asResult`, the copy also becomes the
 * row's result.
 */
export async function restore(unit: UnitOfWork, rows: Row[], asResult: boolean): Promise<void> {
  const ids: number[] = [];
  for (const row of rows) {
    if (!row.notes.replaced) continue;
    const { copy, body } = row.notes.replaced;
    unit.edit(row);
    Object.assign(row, asResult && resultOf(copy), { change: null });
    row.notes.copy = { ...copy, reading: UNREAD };
    row.notes.replaced = undefined;
    unit.setBody(row, body);
    ids.push(row.id);
  }
  if (ids.length === 0) return;
  await unit.transaction.removeContents(ids);
  await unit.transaction.restoreContents(ids);
}
