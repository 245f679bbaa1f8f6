import type { Row } from '../../model/rows.js';
import { LinkList } from '../storage/LinkList.js';
import { ROWS_PER_BATCH, type UnitOfWork } from './UnitOfWork.js';

export type RowTest = (row: Row) => boolean;

/**
 * Marks, by id, the roots and each row that their stored links and redirects lead to through rows that `passes`
 * accepts.
 */
export async function behind(unit: UnitOfWork, roots: number[], passes: RowTest): Promise<Uint8Array> {
  const { transaction, state } = unit;
  const [marks, met] = [new Uint8Array(state.nextId), new Uint8Array(state.nextId)];
  const open: number[] = [];
  const meet = (id: number): void => {
    if (!met[id]) open.push(id);
    met[id] = 1;
  };
  for (const id of roots) marks[id] = 1;
  roots.forEach(meet);
  while (open.length > 0) {
    const found = await transaction.rowsById(open.splice(-ROWS_PER_BATCH));
    const rows = found.filter((row) => marks[row.id] || passes(row));
    const ids = rows.map(({ id }) => id);
    for (const id of ids) marks[id] = 1;
    const targets = rows.flatMap(({ notes }) => notes.copy?.redirectTo ?? []);
    for (const { id } of await transaction.rowsByKey(targets)) meet(id);
    for (const bytes of (await transaction.linksOf(ids, 'current')).values()) {
      const links = new LinkList(bytes);
      for (let index = 0; index < links.length; index++) meet(links.id(index));
    }
  }
  return marks;
}
