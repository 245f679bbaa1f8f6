import { because } from '../../model/reasons.js';
import { redirectKeyOf } from '../../model/requests.js';
import type { Row } from '../../model/rows.js';
import type { UnitOfWork } from './UnitOfWork.js';

const MOST_REVISITS = 3;

/** The redirects that lead from the row back to itself, the row last; or undefined. */
async function loopThrough(unit: UnitOfWork, row: Row): Promise<Row[] | undefined> {
  const chain: Row[] = [];
  for (let hop: Row = row; hop.redirectTo !== null; ) {
    const key = redirectKeyOf(hop, hop.redirectTo);
    await unit.loadKeys([key]);
    const next = unit.byKey(key);
    if (!next || next.run !== row.run || chain.includes(next)) return undefined;
    chain.push(next);
    if (next === row) return chain;
    hop = next;
  }
  return undefined;
}

/**
 * A site that sets a cookie and sends the visitor back looks like a loop. So a page in a loop is asked again if its
 * cookies have changed since, and only otherwise is the loop an error. Resolves to the row that has got the error: the
 * one that leads back, whichever was asked last.
 */
export async function checkForLoop(
  unit: UnitOfWork,
  row: Row,
  cookiesFor: (url: string) => Promise<number>,
): Promise<Row | undefined> {
  const loop = await loopThrough(unit, row);
  if (!loop) return undefined;
  for (const hop of loop) {
    const { cookies, revisits = 0 } = hop.notes;
    if (revisits >= MOST_REVISITS || cookies === (await cookiesFor(hop.url))) continue;
    unit.queue(hop);
    hop.notes.revisits = revisits + 1;
    return undefined;
  }
  const [last] = loop.sort((one, other) => other.hops - one.hops || other.id - one.id);
  if (last.cause === 'redirects') return undefined;
  unit.edit(last);
  return Object.assign(last, { state: 'FETCH_ERROR', cause: 'redirects', reason: because('redirectLoop') } as const);
}
