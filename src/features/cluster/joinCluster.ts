import type { Log } from '../../api/plugin.js';
import type { Settings } from '../../config/settings.js';
import type { Coordinator } from '../../spiders/sites/Coordinator.js';
import { openSharedStorage } from '../../store/storage/openStorage.js';
import { ClusterCoordinator } from './ClusterCoordinator.js';
import type { Committer } from './finishOnce.js';
import { RedisLink } from './RedisLink.js';

export async function joinCluster(
  url: string,
  settings: Settings['storage'],
  outDir: string,
  committer: Committer,
  log: Log,
): Promise<Coordinator> {
  const redis = new RedisLink(url);
  await redis.open();
  try {
    return new ClusterCoordinator(
      redis,
      await openSharedStorage(settings, outDir, 'reader'),
      committer,
      settings.leaseMs,
      log,
    );
  } catch (error) {
    redis.close();
    throw error;
  }
}
