import type { Commit, StorePart, StorePartHost } from '../../store/frontier/StorePart.js';
import { queueLastTry } from '../../store/frontier/tryAgain.js';
import type { Findings, SearchPolicy } from './BlockPageSearch.js';
import { findBlockPages } from './findBlockPages.js';

export type Setup = Pick<SearchPolicy, 'triesAgain'>;

export interface Review extends Omit<Findings, 'blockPages'> {
  /** Whether any block page of the run is one that the user may accept. A challenge is not. */
  mayAccept: boolean;
}

async function find({ unit, visited }: Commit, policy: SearchPolicy): Promise<Review> {
  const { blockPages, ...doubts } = await findBlockPages(unit, policy);
  for await (const rows of unit.rowsWith(blockPages)) visited.push(...rows);
  let mayAccept = blockPages.length > 0;
  for await (const rows of unit.state.tally.states.FETCH_ERROR ? unit.rowsCausedBy(['wall']) : []) {
    mayAccept ||= rows.some(({ reason }) => reason?.[0] !== 'blockPages.challenge');
  }
  return { ...doubts, mayAccept };
}

async function tryAgain({ unit }: Commit): Promise<void> {
  const { blockPages } = await findBlockPages(unit, { triesAgain: true });
  if (blockPages.length === 0 && !unit.state.tally.states.FETCH_ERROR) return;
  for await (const rows of unit.rowsCausedBy(['wall'])) {
    for (const row of rows) if (row.status !== null && row.status < 400) queueLastTry(unit, row);
  }
}

export default ({ setup }: StorePartHost<Setup>): StorePart => ({
  commands: { find: (commit, shutSites?: string[]) => find(commit, { ...setup, shutSites }) },
  drained: setup.triesAgain ? tryAgain : undefined,
});
