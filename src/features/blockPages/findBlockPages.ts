import { restore } from '../../store/frontier/restore.js';
import type { UnitOfWork } from '../../store/frontier/UnitOfWork.js';
import { BlockPageSearch, type Findings, type SearchPolicy } from './BlockPageSearch.js';

/** Makes each block page a failed fetch, which leaves the page with what it had. */
export async function findBlockPages(unit: UnitOfWork, policy: SearchPolicy): Promise<Findings> {
  const { previousRun, tally } = unit.state;
  const search = new BlockPageSearch(unit, policy);
  if (tally.barePages || (previousRun > 0 && tally.changes.changed)) await search.run();
  const ids = [...search.blockPages.keys()];
  for await (const rows of unit.rowsWith(ids)) {
    const fresh = rows.filter(({ notes }) => !notes.replaced);
    await restore(
      unit,
      rows.filter(({ notes }) => notes.replaced),
      false,
    );
    await unit.transaction.removeContents(fresh.map(({ id }) => id));
    for (const row of fresh) {
      unit.edit(row);
      row.notes.copy = undefined;
      unit.setBody(row, undefined);
    }
    for (const row of rows) {
      const reason = search.blockPages.get(row.id);
      Object.assign(row, { state: 'FETCH_ERROR', cause: 'wall', reason, redirectTo: null, change: null });
    }
  }
  return { blockPages: ids, ...search.doubts };
}
