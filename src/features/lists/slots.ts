import { Slot } from '../../model/featureData.js';
import type { CrawlState } from '../../model/rows.js';

interface ListProgress {
  /** How many commits have found further sites or folders, and whether refused URLs must be decided again since. */
  findings: number;
  unsettled: boolean;
  /** How many URLs of the last run the list no longer holds. */
  removed?: number;
}

const PROGRESS = new Slot<ListProgress>('lists');

export function progressOf(state: CrawlState): ListProgress {
  return PROGRESS.in(state) ?? PROGRESS.put(state, { findings: 0, unsettled: false });
}
