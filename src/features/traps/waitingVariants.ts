// URL variants wait outside the queue while their parameter is tested, so other kinds of page come first.

import { COUNTERS } from '../../store/frontier/ScopeCheck.js';
import type { Commit } from '../../store/frontier/StorePart.js';
import type { UnitOfWork } from '../../store/frontier/UnitOfWork.js';
import { waits } from './reasons.js';
import { WAITING_LISTS } from './slots.js';

const nameOf = (list: number): string => `waiting ${list}`;

export async function holdBack({ transaction, state }: UnitOfWork, ids: number[]): Promise<void> {
  const list = WAITING_LISTS.put(state, (WAITING_LISTS.in(state) ?? 0) + 1);
  await transaction.saveValues(COUNTERS, new Map([[nameOf(list), JSON.stringify(ids)]]));
}

/** The ids of the rows that were held back. Empty while any other row is queued. */
async function takeHeldBack(unit: UnitOfWork): Promise<number[]> {
  const { transaction, state } = unit;
  const length = WAITING_LISTS.in(state);
  if (!length) return [];
  await unit.save();
  if (state.tally.states.DISCOVERED) return [];
  const names = Array.from({ length }, (_, index) => nameOf(index + 1));
  WAITING_LISTS.put(state, 0);
  const lists = await transaction.values(COUNTERS, names);
  return [...new Set(names.flatMap((name): number[] => JSON.parse(lists.get(name) ?? '[]')))];
}

export async function decideHeldBack({ unit, scopeCheck }: Commit): Promise<void> {
  for await (const batch of unit.rowsWith(await takeHeldBack(unit))) {
    const rows = batch.filter(({ reason }) => waits(reason));
    for (const row of await scopeCheck.decide(rows, true)) unit.queue(row);
  }
}
