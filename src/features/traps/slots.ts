import type { KeyedPieces } from '../../html/signature/Noise.js';
import { Slot } from '../../model/featureData.js';
import type { QueuedRequest } from '../../model/QueuedRequest.js';

/** The pieces of a page that could be part of a trap, without what echoes its address. A hash of 0 says nothing. */
export interface Statements extends KeyedPieces {
  /** `STARTS_LINE` and `HAS_FIGURE`. */
  marks: Uint8Array;
  /** It links to many dates, as a month's grid does. */
  branches: boolean;
}

export const [STARTS_LINE, HAS_FIGURE] = [1, 2];

/** A page to fetch again, and what it said at first. */
export interface NoisyPage {
  request: QueuedRequest;
  statements: Statements;
}

/** In a parse result. */
export const STATEMENTS = new Slot<Statements>('traps');
/** In a stored copy: a checksum of all that the page says. */
export const SAID = new Slot<number>('traps');
/** In the crawl's state: how many batches of seen lines are stored. */
export const SEEN_BATCHES = new Slot<number>('traps');
