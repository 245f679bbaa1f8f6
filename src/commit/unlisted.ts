import { isBlindSpot } from '../model/blindSpots.js';
import { LISTED } from '../model/flags.js';
import type { Row } from '../model/rows.js';
import { LinkList } from '../storage/LinkList.js';
import { ROWS_PER_BATCH, type UnitOfWork } from './UnitOfWork.js';

export type RowTest = (row: Row) => boolean;

function isLine({ flags, hops }: Row): boolean {
  return (flags & LISTED) !== 0 && hops === 0;
}

/** By id, 1 for the roots and for each row that their stored links lead to without passing one that this run fetches. */
async function behind(unit: UnitOfWork, roots: number[]): Promise<Uint8Array> {
  const { transaction, state } = unit;
  const [marks, met] = [new Uint8Array(state.nextId), new Uint8Array(state.nextId)];
  for (const id of roots) marks[id] = met[id] = 1;
  for (const open = [...roots]; open.length > 0; ) {
    const found = await transaction.rowsById(open.splice(-ROWS_PER_BATCH));
    const rows = found.filter(({ id, run, grant }) => marks[id] || run !== state.run || grant === 'none');
    const ids = rows.map(({ id }) => id);
    const meet = (id: number): void => {
      if (!met[id]) open.push(id);
      met[id] = 1;
    };
    for (const id of ids) marks[id] = 1;
    for (const { id } of await transaction.rowsByUrl(rows.flatMap(({ notes }) => notes.copy?.redirectTo ?? [])))
      meet(id);
    for (const bytes of (await transaction.linksOf(ids, 'current')).values()) {
      const links = new LinkList(bytes);
      for (let index = 0; index < links.length; index++) meet(links.id(index));
    }
  }
  return marks;
}

/**
 * Finds what the user has given up by taking lines out of the list: their pages, and those that only they led to.
 * What lies behind a page that failed is not among them.
 */
export async function findUnlisted(unit: UnitOfWork): Promise<RowTest | undefined> {
  const { transaction, state } = unit;
  if (!state.list) return undefined;
  const wasLine = new Uint8Array(state.nextId);
  for (let after = 0; ; ) {
    const rows = await transaction.rowsAfter(after, ROWS_PER_BATCH, 'previous');
    if (rows.length === 0) break;
    for (const row of rows)
      wasLine[row.id] = Number(isLine(row) && row.run === state.previousRun && row.grant !== 'none');
    after = rows[rows.length - 1].id;
  }
  const [removed, failed]: number[][] = [[], []];
  state.list.removed = 0;
  for await (const rows of unit.allRows()) {
    for (const row of rows) {
      const isReached = row.run === state.run;
      if (isReached && row.notes.copy && isBlindSpot(row)) failed.push(row.id);
      if (!(isReached ? wasLine[row.id] && !isLine(row) && row.grant === 'none' : isLine(row))) continue;
      removed.push(row.id);
      state.list.removed += wasLine[row.id];
    }
  }
  if (removed.length === 0) return undefined;
  const [dropped, kept] = [await behind(unit, removed), await behind(unit, failed)];
  // A row without an answer would be deleted, and a link that is kept would lose its target.
  return ({ id, notes }) => dropped[id] === 1 && (!kept[id] || (wasLine[id] === 1 && notes.copy !== undefined));
}
