import { shortName } from './componentNames.js';
import { STORAGE_PROVIDERS } from './constraints.js';
import type { GENERAL_KEYS } from './schema.js';
import { problem } from './setting.js';
import type { Monitoring, Setting, Settings } from './settings.js';
import type { Values } from './Values.js';

export type General = Values<typeof GENERAL_KEYS>;

/** How long a shared database waits for a process that has fallen silent. */
export const DEFAULT_LEASE_MS = 10_000;

export function storageOf(values: General): Settings['storage'] {
  const named = values.get('jspider.storage.provider');
  const given = values.get('jspider.storage.config.url');
  // JSpider's stock folder has a JDBC URL that it does not use.
  const url = given !== null && /^postgres/i.test(given) ? given : null;
  const provider = STORAGE_PROVIDERS.get(shortName(named ?? '')) ?? (url ? 'postgres' : 'sqlite');
  if (provider === 'postgres' && !url) {
    const setting = values.setting('jspider.storage.provider') as Setting;
    throw problem(setting, 'postgres needs jspider.storage.config.url, such as postgres://user@host/database.');
  }
  return {
    provider,
    url: provider === 'postgres' ? url : null,
    crawl: values.get('jspider.storage.config.crawl'),
    leaseMs: DEFAULT_LEASE_MS,
  };
}

function proxyOf(values: General): Settings['proxy'] {
  if (values.get('jspider.proxy.use') === false) return 'none';
  const asked = values.setting('jspider.proxy.host') ?? values.setting('jspider.proxy.use');
  if (!asked) return 'environment';
  const [host, port] = [values.get('jspider.proxy.host'), values.get('jspider.proxy.port')];
  if (host === null || port === null)
    throw problem(asked, 'a proxy needs both jspider.proxy.host and jspider.proxy.port.');
  const user = values.get('jspider.proxy.user');
  const authenticate = values.get('jspider.proxy.authenticate') ?? user !== null;
  if (!authenticate) return { host, port, auth: null };
  if (user === null)
    throw problem(values.setting('jspider.proxy.authenticate') as Setting, 'jspider.proxy.user is missing.');
  return { host, port, auth: { user, password: values.get('jspider.proxy.password') ?? '' } };
}

type Monitored = `jspider.threads.${'spiders' | 'thinkers'}` | 'jspider.taskscheduler';

export type EngineSettings = Pick<
  Settings,
  | 'spiders'
  | 'thinkers'
  | 'schedulerMonitoring'
  | 'proxy'
  | 'allowPrivateAddresses'
  | 'limit'
  | 'incompleteMax'
  | 'data'
>;

export function engineSettingsOf(values: General): EngineSettings {
  const monitoring = (owner: Monitored): Monitoring => ({
    enabled: values.get(`${owner}.monitoring.enabled`),
    interval: values.get(`${owner}.monitoring.interval`),
  });
  return {
    spiders: {
      count: values.get('jspider.threads.spiders.count'),
      workers: values.get('jspider.threads.spiders.workers'),
      monitoring: monitoring('jspider.threads.spiders'),
    },
    thinkers: {
      count: values.get('jspider.threads.thinkers.count'),
      monitoring: monitoring('jspider.threads.thinkers'),
    },
    schedulerMonitoring: monitoring('jspider.taskscheduler'),
    proxy: proxyOf(values),
    allowPrivateAddresses: values.get('jspider.privateAddresses.allow'),
    limit: { pages: values.get('jspider.limit.pages'), timeMs: values.get('jspider.limit.time') },
    incompleteMax: values.get('jspider.incomplete.max'),
    data: values.get('jspider.data'),
  };
}
