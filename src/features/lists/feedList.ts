import type { Ending } from '../../engine/Ending.js';
import type { CommitAnnouncer } from '../../engine/events/CommitAnnouncer.js';
import type { SpiderContext } from '../../engine/SpiderContext.js';
import { listedSeeds } from '../../engine/seeds.js';
import type { Committed } from '../../store/frontier/CrawlWriter.js';

/** Stores the listed URLs a batch at a time, past those that an earlier process or another node has stored. */
export async function feedList(
  context: SpiderContext,
  ending: Ending,
  announcer: CommitAnnouncer,
  onStored?: (committed: Committed) => void,
): Promise<void> {
  const { list, store } = context;
  if (store.state.list?.stored === list?.identity.count) return;
  let passed = 0;
  for (const batch of list?.batches() ?? []) {
    passed += batch.length;
    if (ending.outcome !== undefined) return;
    if (passed <= (store.state.list?.stored ?? 0)) continue;
    const committed = await store.write('addListed', [listedSeeds(context, batch), passed], announcer.interest());
    onStored?.(committed);
    await announcer.tell(committed);
  }
}
