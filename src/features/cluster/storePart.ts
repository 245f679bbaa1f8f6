import { ConfigError } from '../../api/errors.js';
import type { CrawlState } from '../../model/rows.js';
import { hasSameChoices, type RunRequest } from '../../store/frontier/openRun.js';
import type { StorePart, StorePartHost } from '../../store/frontier/StorePart.js';
import type { PostgresStorage } from '../../store/storage/postgres/PostgresStorage.js';
import { otherReleaseAtWork } from '../../store/storage/Storage.js';
import { FinisherLease } from './FinisherLease.js';
import { MainThreadCaller } from './MainThreadCaller.js';

export interface ClusterSetup {
  /** Whether a finished crawl is run again, in place of being joined. */
  refreshes: boolean;
  leaseMs: number;
}

const JOINED_INSTEAD = 'Other nodes are at work on this crawl, so this one joins it in spite of --fresh.';

/** Another release may take a cluster's crawl over, once all nodes of the last one have stopped. */
async function checkMayJoin(stored: CrawlState, request: RunRequest, storage: PostgresStorage): Promise<void> {
  const { fingerprints, list, place } = request;
  const isSameRelease = stored.fingerprints.release === fingerprints.release;
  if (!isSameRelease && (await storage.othersAtWork())) throw otherReleaseAtWork(place);
  const isSameSetup = !isSameRelease || stored.fingerprints.configuration === fingerprints.configuration;
  if (isSameSetup && hasSameChoices(stored, request) && stored.list?.digest === list?.digest) return;
  throw new ConfigError(
    `${place} was started with a different configuration, list or plugins. Nodes may differ only in --out and ` +
      "their own thread counts; site.threads.spiders.count is the whole cluster's. Once the crawl has finished, " +
      '--refresh runs it again with new settings; once every node has stopped, --fresh starts it over.',
  );
}

export default ({ setup, storage: shared, ping }: StorePartHost<ClusterSetup>): StorePart => {
  const storage = shared as PostgresStorage;
  const caller = new MainThreadCaller(ping);
  let lease: FinisherLease | undefined;
  const releaseLease = (): void => {
    lease?.release();
    lease = undefined;
  };
  return {
    sharing: {
      // The same command, --fresh included, may be given on every node.
      keepsFromFreshStart: async () => ((await storage.othersAtWork()) ? JOINED_INSTEAD : undefined),
      async joins(stored, request): Promise<boolean> {
        if (stored.phase === 'rejected' || (setup.refreshes && stored.phase === 'finished')) return false;
        await checkMayJoin(stored, request, storage);
        return true;
      },
      callMainThread: (call) => caller.call(call),
      persist: (work) => caller.persist(work),
    },
    calls: {
      process: () => storage.process,
      heartbeat: () => storage.transact(async () => undefined),
      holdLease(): void {
        lease = new FinisherLease(storage, setup.leaseMs);
      },
      confirmLease: () => lease?.confirm(),
      releaseLease,
    },
    close: releaseLease,
  };
};
