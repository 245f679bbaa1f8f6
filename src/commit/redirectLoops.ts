import type { Row } from '../storage/rows.js';
import type { Ledger } from './Ledger.js';

const MOST_REVISITS = 3;

/** The redirects that lead from the row back to itself, the row last; or undefined. */
async function loopThrough(ledger: Ledger, row: Row): Promise<Row[] | undefined> {
  const chain: Row[] = [];
  for (let hop: Row = row; hop.redirectTo !== null; ) {
    await ledger.loadUrls([hop.redirectTo]);
    const next = ledger.byUrl(hop.redirectTo);
    if (!next || next.run !== row.run || chain.includes(next)) return undefined;
    chain.push(next);
    if (next === row) return chain;
    hop = next;
  }
  return undefined;
}

/**
 * A site that sets a cookie and sends the visitor back looks like a loop. So a page in a loop is asked again if its
 * cookies have changed since, and only otherwise is the loop an error.
 */
export async function checkForLoop(ledger: Ledger, row: Row, cookiesFor: (url: string) => number): Promise<void> {
  const loop = await loopThrough(ledger, row);
  if (!loop) return;
  const hopeful = loop.find(
    ({ url, notes }) => notes.cookies !== cookiesFor(url) && (notes.revisits ?? 0) < MOST_REVISITS,
  );
  if (hopeful) {
    ledger.queue(hopeful);
    hopeful.notes.revisits = (hopeful.notes.revisits ?? 0) + 1;
  } else {
    ledger.edit(row);
    row.state = 'FETCH_ERROR';
    row.cause = 'redirects';
    row.reason = 'redirect loop';
  }
}
