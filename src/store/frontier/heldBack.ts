// A provisional budget holds URLs back, outside the queue, so that other kinds of page come first.

import type { Reason } from '../../model/Reason.js';
import { because } from '../../model/reasons.js';
import type { ScopeCheck } from './ScopeCheck.js';
import type { UnitOfWork } from './UnitOfWork.js';

/** The group of stored values with one run's counts. */
export const COUNTERS = 'counters';

export const WAITS = because('waits');

export function waits(reason: Reason | null | undefined): boolean {
  return reason?.[0] === WAITS[0];
}

const nameOf = (list: number): string => `waiting ${list}`;

export async function holdBack({ transaction, state }: UnitOfWork, ids: number[]): Promise<void> {
  state.waitingLists = (state.waitingLists ?? 0) + 1;
  await transaction.saveValues(COUNTERS, new Map([[nameOf(state.waitingLists), JSON.stringify(ids)]]));
}

/** Once no other row is queued, decides again on the rows that were held back. Each round must settle some. */
export async function decideHeldBack(unit: UnitOfWork, scopeCheck: ScopeCheck): Promise<void> {
  while (unit.state.waitingLists) {
    await unit.save();
    if (unit.state.tally.states.DISCOVERED) return;
    await decideOnLists(unit, scopeCheck, unit.state.waitingLists);
  }
}

async function decideOnLists(unit: UnitOfWork, scopeCheck: ScopeCheck, length: number): Promise<void> {
  const { transaction, state } = unit;
  const names = Array.from({ length }, (_, index) => nameOf(index + 1));
  state.waitingLists = 0;
  const lists = await transaction.values(COUNTERS, names);
  const ids = new Set(names.flatMap((name): number[] => JSON.parse(lists.get(name) ?? '[]')));
  for await (const batch of unit.rowsWith([...ids])) {
    const rows = batch.filter(({ reason }) => waits(reason));
    for (const row of await scopeCheck.decide(rows, true)) unit.queue(row);
  }
}
