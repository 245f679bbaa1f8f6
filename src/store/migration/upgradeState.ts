import type { CrawlState } from '../../model/rows.js';
import { emptyTally } from '../../model/tally.js';
import { upgradeFingerprints } from './choices.js';

/** The state as format 1 has it, where that differs from today's. */
export interface OldState extends Omit<CrawlState, 'nextPosition' | 'phase' | 'list'> {
  nextTicket: number;
  phase: Exclude<CrawlState['phase'], 'rejected'> | 'baseFailed';
  list?: CrawlState['list'] & { findings: number; unsettled: boolean; removed?: number };

  loss?: unknown;
}

/** The tally is left for the rows to be counted into. */
export function upgradeState(old: OldState): CrawlState {
  const { nextTicket, loss, phase, list, fingerprints, tally, ...state } = old;
  return {
    ...state,
    nextPosition: nextTicket,
    fingerprints: upgradeFingerprints(fingerprints),
    tally: { ...emptyTally(), accepted: tally.accepted },
    phase: phase === 'baseFailed' ? 'rejected' : phase,
    list: list && { name: list.name, digest: list.digest, count: list.count, stored: list.stored },
    features: {
      lists: list && { findings: list.findings, unsettled: list.unsettled, removed: list.removed },
    },
  };
}
