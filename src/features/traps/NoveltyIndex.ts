import type { CrawlState } from '../../model/rows.js';
import { COUNTERS } from '../../store/frontier/heldBack.js';
import type { UnitOfWork } from '../../store/frontier/UnitOfWork.js';
import type { StoreReads } from '../../store/storage/Storage.js';
import { SEEN_BATCHES } from './slots.js';

/** About 30 MB. Forgetting only makes some pages look new once more. */
const MOST_REMEMBERED = 1 << 20;
/** Of a long run, only the latest batches are read again after a stop. */
const MOST_READ_BATCHES = 5000;

const nameOf = (batch: number): string => `seen ${batch}`;

/** The lines that this run has seen, as hashes. They are stored, for a later process and for other nodes. */
export class NoveltyIndex {
  readonly #seen = new Set<number>();
  #batches = 0;

  has(line: number): boolean {
    return this.#seen.has(line);
  }

  /** Takes in what was committed since the last call. */
  async catchUp(store: StoreReads, state: CrawlState): Promise<void> {
    const stored = SEEN_BATCHES.in(state) ?? 0;
    const count = Math.min(stored - this.#batches, MOST_READ_BATCHES);
    if (count <= 0) return;
    const names = Array.from({ length: count }, (_, back) => nameOf(stored - back));
    for (const batch of (await store.values(COUNTERS, names)).values()) {
      if (this.#seen.size > MOST_REMEMBERED) this.#seen.clear();
      for (const line of new Int32Array(Uint8Array.from(Buffer.from(batch, 'base64')).buffer)) this.#seen.add(line);
    }
    this.#batches = stored;
  }

  /** The index itself learns of the lines from the store, since a transaction may be rolled back. */
  async save({ transaction, state }: UnitOfWork, lines: Set<number>): Promise<void> {
    if (lines.size === 0) return;
    const batch = SEEN_BATCHES.put(state, (SEEN_BATCHES.in(state) ?? 0) + 1);
    const packed = Buffer.from(Int32Array.from(lines).buffer).toString('base64');
    await transaction.saveValues(COUNTERS, new Map([[nameOf(batch), packed]]));
  }
}
