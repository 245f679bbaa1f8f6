import type { CrawlState } from '../../model/rows.js';
import { emptyTally } from '../../model/tally.js';
import { upgradeFingerprints } from './choices.js';

/** The state as format 1 has it, where that differs from today's. */
export interface OldState extends Omit<CrawlState, 'nextPosition' | 'loss'> {
  nextTicket: number;
  loss?: { lost: number; pages: number; example: string };
}

/** The tally is left for the rows to be counted into. */
export function upgradeState({ nextTicket, loss, fingerprints, tally, ...state }: OldState): CrawlState {
  return {
    ...state,
    nextPosition: nextTicket,
    fingerprints: upgradeFingerprints(fingerprints),
    tally: { ...emptyTally(), accepted: tally.accepted },
    loss: loss && { unit: 'pages', lost: loss.lost, of: loss.pages, example: ['text', loss.example] },
  };
}
