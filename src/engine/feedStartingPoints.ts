import type { Committed } from '../store/frontier/CrawlWriter.js';
import type { Ending } from './Ending.js';
import type { CommitAnnouncer } from './events/CommitAnnouncer.js';
import type { SpiderContext } from './SpiderContext.js';
import { typedSeeds } from './seeds.js';

/** Stores the starting points a batch at a time, past those that an earlier or another process has stored. */
export async function feedStartingPoints(
  { starts, store, settings }: Pick<SpiderContext, 'starts' | 'store' | 'settings'>,
  ending: Ending,
  announcer: CommitAnnouncer,
  onStored?: (committed: Committed) => void,
): Promise<void> {
  if (store.state.list?.stored === starts.identity?.count) return;
  let passed = 0;
  for (const batch of starts.batches()) {
    passed += batch.length;
    if (ending.outcome !== undefined) return;
    if (passed <= (store.state.list?.stored ?? 0)) continue;
    const seeds = typedSeeds(batch, settings.data);
    const committed = await store.write('addStartingPoints', [seeds, passed], announcer.interest());
    onStored?.(committed);
    await announcer.tell(committed);
  }
}
