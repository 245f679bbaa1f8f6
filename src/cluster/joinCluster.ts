import type { Log } from '../api/plugin.js';
import type { Coordinator } from '../frontier/Coordinator.js';
import type { PostgresStorage } from '../storage/postgres/PostgresStorage.js';
import { ClusterCoordinator } from './ClusterCoordinator.js';
import { RedisLink } from './RedisLink.js';

export async function joinCluster(
  url: string,
  storage: PostgresStorage,
  openReader: () => Promise<PostgresStorage>,
  leaseMs: number,
  log: Log,
): Promise<Coordinator> {
  const redis = new RedisLink(url);
  await redis.open();
  try {
    return new ClusterCoordinator(redis, storage, await openReader(), leaseMs, log);
  } catch (error) {
    redis.close();
    throw error;
  }
}
