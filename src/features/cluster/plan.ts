import { ConfigError } from '../../api/errors.js';
import type { FeaturePlan, PlannedCrawl } from '../../engine/Feature.js';
import type { Committer } from './finishOnce.js';
import type { ClusterSetup } from './storePart.js';

/** Refuses what cannot work in a cluster. */
function check({ settings, plugins }: PlannedCrawl): void {
  if (settings.storage.provider !== 'postgres') {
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

export function plan(url: string, crawl: PlannedCrawl): FeaturePlan {
  const { settings, options, log } = crawl;
  check(crawl);
  return {
    setup: (): ClusterSetup => ({ refreshes: options.refresh === true, leaseMs: settings.storage.leaseMs }),
    async coordinator(store, storage, outDir) {
      const call = <T = void>(name: keyof Committer): Promise<T> => store.service.call('cluster', name) as Promise<T>;
      const committer: Committer = {
        process: await call<string>('process'),
        heartbeat: () => call('heartbeat'),
        holdLease: () => call('holdLease'),
        confirmLease: () => call('confirmLease'),
        releaseLease: () => call('releaseLease'),
      };
      return (await import('./joinCluster.js')).joinCluster(url, storage, outDir, committer, log);
    },
  };
}
