import type { Log } from '../api/plugin.js';
import type { Settings } from '../config/settings.js';
import { ConfigError } from '../errors.js';
import type { Coordinator } from '../frontier/Coordinator.js';
import { StoreWindow } from '../frontier/StoreWindow.js';
import { crawlName } from '../output/places.js';
import type { LoadedPlugin } from '../plugins/loadPlugins.js';
import type { StartingPoint } from '../scope/startingPoint.js';
import { openLocalStorage, openSharedStorage } from '../storage/openStorage.js';
import type { PostgresStorage } from '../storage/postgres/PostgresStorage.js';
import type { Storage } from '../storage/Storage.js';

/** Where a crawl is kept, and what hands out its work. */
export interface Backend {
  storage: Storage;
  coordinator: Coordinator;
  /** Names the store in messages. */
  place: string;
  /** In a cluster, and within a transaction. */
  othersAtWork?(): Promise<boolean>;
}

/** Refuses what cannot work in a cluster. */
export function checkBackend({ clusterUrl, storage }: Settings, plugins: LoadedPlugin[]): void {
  if (clusterUrl === null) return;
  if (storage.provider !== 'postgres') {
    throw new ConfigError(
      'jspider.cluster.url needs a store that all nodes share. Set jspider.storage.provider=postgres and ' +
        'jspider.storage.config.url.',
    );
  }
  const keeper = plugins.find(({ plugin }) => plugin.bodies);
  if (!keeper) return;
  throw new ConfigError(
    `Plugin ${keeper.plugin.name} keeps response bodies, which in a cluster would lie scattered over the nodes' ` +
      'disks, where no node can read them all. Run it on one machine, without jspider.cluster.url.',
  );
}

/** Loads a server's client only if the settings name that server. */
export async function openBackend(
  settings: Settings,
  start: StartingPoint,
  outDir: string,
  log: Log,
): Promise<Backend> {
  const { clusterUrl, storage: wanted } = settings;
  if (wanted.provider !== 'postgres') {
    const storage = openLocalStorage(wanted, outDir);
    return { storage, coordinator: new StoreWindow(storage), place: outDir };
  }
  const crawl = wanted.crawl ?? crawlName(start, settings.name);
  const storage = await openSharedStorage({ ...wanted, crawl }, outDir, clusterUrl === null ? 'alone' : 'node', log);
  const { place } = storage;
  if (clusterUrl === null) return { storage, coordinator: new StoreWindow(storage), place };
  try {
    const { joinCluster } = await import('../cluster/joinCluster.js');
    const openReader = (): Promise<PostgresStorage> => openSharedStorage({ ...wanted, crawl }, outDir, 'reader');
    const coordinator = await joinCluster(clusterUrl, storage, openReader, wanted.leaseMs, log);
    return { storage, coordinator, place, othersAtWork: () => storage.othersAtWork() };
  } catch (error) {
    await storage.close();
    throw error;
  }
}
