import type { Log } from '../api/plugin.js';
import type { Coordinator } from '../frontier/Coordinator.js';
import type { PostgresStorage } from '../storage/postgres/PostgresStorage.js';
import { ClusterCoordinator } from './ClusterCoordinator.js';
import { RedisLink } from './RedisLink.js';

export async function joinCluster(
  url: string,
  storage: PostgresStorage,
  leaseMs: number,
  log: Log,
): Promise<Coordinator> {
  const redis = new RedisLink(url);
  await redis.open();
  return new ClusterCoordinator(redis, storage, leaseMs, log);
}
