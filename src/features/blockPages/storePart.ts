import type { Commit, StorePart, StorePartHost } from '../../store/frontier/StorePart.js';
import { queueLastTry } from '../../store/frontier/tryAgain.js';
import { findBlockPages } from './findBlockPages.js';

export interface Setup {
  /** Whether a block page is asked for once more before the run ends. */
  triesAgain: boolean;
}

async function find({ unit, visited }: Commit): Promise<void> {
  for await (const rows of unit.rowsWith(await findBlockPages(unit))) visited.push(...rows);
}

async function tryAgain({ unit }: Commit): Promise<void> {
  if ((await findBlockPages(unit)).length === 0 && !unit.state.tally.states.FETCH_ERROR) return;
  for await (const rows of unit.rowsCausedBy(['wall'])) {
    for (const row of rows) if (row.status !== null && row.status < 400) queueLastTry(unit, row);
  }
}

export default ({ setup }: StorePartHost<Setup>): StorePart => ({
  commands: { find },
  drained: setup.triesAgain ? tryAgain : undefined,
});
