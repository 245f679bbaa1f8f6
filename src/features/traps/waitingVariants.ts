// Variants wait outside the queue while their parameter is tried, so other kinds of page come first.

import type { UnitOfWork } from '../../store/frontier/UnitOfWork.js';
import { COUNTERS } from './TrapCheck.js';

const nameOf = (list: number): string => `waiting ${list}`;

export async function holdBack({ transaction, state }: UnitOfWork, ids: number[]): Promise<void> {
  if (ids.length === 0) return;
  state.waitingLists = (state.waitingLists ?? 0) + 1;
  await transaction.saveValues(COUNTERS, new Map([[nameOf(state.waitingLists), JSON.stringify(ids)]]));
}

/** The ids of all that were held back, once nothing else waits. */
export async function takeHeldBack(unit: UnitOfWork): Promise<number[]> {
  const { transaction, state } = unit;
  if (!state.waitingLists) return [];
  await unit.save();
  if (state.tally.states.DISCOVERED) return [];
  const names = Array.from({ length: state.waitingLists }, (_, index) => nameOf(index + 1));
  state.waitingLists = 0;
  const lists = await transaction.values(COUNTERS, names);
  return [...new Set(names.flatMap((name): number[] => JSON.parse(lists.get(name) ?? '[]')))];
}
