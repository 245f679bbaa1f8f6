import { LISTED } from '../../model/flags.js';
import { keepsOldLinks } from '../../model/gaps.js';
import type { Row } from '../../model/rows.js';
import { behind, type RowTest } from '../../store/frontier/behind.js';
import { ROWS_PER_BATCH, type UnitOfWork } from '../../store/frontier/UnitOfWork.js';
import { progressOf } from './slots.js';

function isLine({ flags, hops }: Row): boolean {
  return (flags & LISTED) !== 0 && hops === 0;
}

/**
 * Finds the rows to drop because the user has taken lines out of the list: their pages, and the pages that only they
 * led to. What lies behind a page that failed is kept.
 */
export async function findUnlisted(unit: UnitOfWork): Promise<RowTest | undefined> {
  const { transaction, state } = unit;
  const progress = progressOf(state);
  const wasLine = new Uint8Array(state.nextId);
  for (let after = 0; ; ) {
    const rows = await transaction.rowsAfter(after, ROWS_PER_BATCH, 'previous');
    if (rows.length === 0) break;
    for (const row of rows)
      wasLine[row.id] = Number(isLine(row) && row.run === state.previousRun && row.grant !== 'none');
    after = rows[rows.length - 1].id;
  }
  const [removed, failed]: number[][] = [[], []];
  progress.removed = 0;
  for await (const rows of unit.allRows()) {
    for (const row of rows) {
      const isReached = row.run === state.run;
      if (isReached && keepsOldLinks(row)) failed.push(row.id);
      if (!(isReached ? wasLine[row.id] && !isLine(row) && row.grant === 'none' : isLine(row))) continue;
      removed.push(row.id);
      progress.removed += wasLine[row.id];
    }
  }
  if (removed.length === 0) return undefined;
  const isUnfetched: RowTest = ({ run, grant }) => run !== state.run || grant === 'none';
  const [dropped, kept] = [await behind(unit, removed, isUnfetched), await behind(unit, failed, isUnfetched)];
  // A row without a response would be deleted, and a link that is kept would lose its target.
  return ({ id, notes }) => dropped[id] === 1 && (!kept[id] || (wasLine[id] === 1 && notes.copy !== undefined));
}
