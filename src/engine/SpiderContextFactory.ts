import { join, resolve } from 'node:path';
import type { JSpiderOptions } from '../api/options.js';
import type { Log } from '../api/plugin.js';
import { Components } from '../config/components/Components.js';
import type { Configuration } from '../config/resolveSettings.js';
import type { Settings } from '../config/settings.js';
import { Sites } from '../config/sites/Sites.js';
import { CLUSTER } from '../features/cluster/settings.js';
import type { UrlList } from '../features/lists/UrlList.js';
import { findBrowser } from '../features/render/findBrowser.js';
import { RENDERERS } from '../features/render/settings.js';
import type { StartingPoint } from '../model/fetching.js';
import type { Wording } from '../model/Reason.js';
import { isPublicHost } from '../spiders/addresses.js';
import type { Coordinator } from '../spiders/sites/Coordinator.js';
import { Scope } from '../store/frontier/Scope.js';
import { OutputFolder } from '../store/output/OutputFolder.js';
import { crawlName, listCrawlName, OUT_ROOT } from '../store/output/places.js';
import { StoredCrawl } from '../store/storage/StoredCrawl.js';
import { checkArguments, checkCluster } from './checkArguments.js';
import { EventDispatcher } from './events/EventDispatcher.js';
import { choicesOf, runFingerprintsOf } from './fingerprints.js';
import type { PageSink } from './PageSink.js';
import { loadFilters, loadPlugins } from './plugins/loadPlugins.js';
import { MistakeLog } from './plugins/MistakeLog.js';
import { Problems } from './plugins/Problems.js';
import type { SpiderContext } from './SpiderContext.js';
import type { Store } from './Store.js';
import { StoreWindow } from './StoreWindow.js';
import { startsOf } from './startsOf.js';

const silent = (): void => undefined;
const NO_LOG: Log = { debug: silent, info: silent, warn: silent, error: silent };

/** An unset environment variable must not become the password "undefined". */
export function asText(overrides: NonNullable<JSpiderOptions['overrides']>): Record<string, string> {
  const given = Object.entries(overrides).filter(([, value]) => value !== undefined && value !== null);
  return Object.fromEntries(given.map(([key, value]) => [key, String(value)]));
}

async function guardsPrivateAddresses(settings: Settings, start: StartingPoint, list?: UrlList): Promise<boolean> {
  if (settings.allowPrivateAddresses || start.mount) return false;
  return list ? list.hosts.arePublic() : isPublicHost(new URL(start.url).hostname);
}

/** Checks the whole configuration before it touches the output folder. */
async function createContext(
  baseUrl: string,
  configuration: Configuration,
  options: JSpiderOptions,
  store: Store,
  wording: Wording,
  { sink, signal }: { sink?: PageSink; signal?: AbortSignal },
): Promise<SpiderContext> {
  checkArguments(configuration, options);
  const { overrides = {}, plugins: added = [], fresh = false, refresh = false } = options;
  const settings = configuration.resolve({
    overrides: asText(overrides),
    plugins: added.filter((plugin) => typeof plugin === 'string'),
  });
  const renderers = settings.valuesOf(RENDERERS);
  const browser = renderers.enabled ? findBrowser(renderers.browser) : undefined;
  const components = await Components.load(settings);
  const objects = added.filter((plugin) => typeof plugin !== 'string');
  const plugins = await loadPlugins(settings, objects);
  checkCluster(settings, plugins);
  const dispatcher = new EventDispatcher(await loadFilters(settings.filters));
  const { log = NO_LOG, print = silent, verbosity = 'quiet' } = options;
  const { start, list, listAlone } = await startsOf(baseUrl, options.as, settings, log, signal);
  const [failures, errors] = [new Problems(), new Problems()];
  const mistakes = new MistakeLog(errors, store.service.saveMistake);
  let coordinator: Coordinator = new StoreWindow(store);
  let output: OutputFolder | undefined;
  const close = async (): Promise<void> => {
    dispatcher.close();
    try {
      await coordinator.close().finally(() => store.close());
    } finally {
      output?.close();
      list?.close();
    }
  };
  try {
    const sites = new Sites(settings, components, start, list?.sites);
    const choices = choicesOf(settings, plugins, new URL(start.url).origin);
    const fingerprints = runFingerprintsOf(settings, plugins, choices);
    const publicOnly = await guardsPrivateAddresses(settings, start, list);
    const crawlsName = list ? listCrawlName(list.label, settings.name) : crawlName(start, settings.name);
    output = new OutputFolder(resolve(options.outDir ?? join(OUT_ROOT, crawlsName)), fresh, log);
    const mirrors = plugins.some(({ plugin }) => plugin.bodies && plugin.think);
    store.serve(new Scope(sites, settings.limit.pages, mirrors, errors.add), sites, log);
    const clusterUrl = settings.valuesOf(CLUSTER).url;
    const storage = { ...settings.storage, crawl: settings.storage.crawl ?? crawlsName };
    const cluster = clusterUrl === null ? null : { refresh };
    const name = await store.service.open({ settings: storage, outDir: output.path, fresh, cluster });
    if (clusterUrl !== null) {
      const { joinCluster } = await import('../features/cluster/joinCluster.js');
      const { heartbeat, holdLease, releaseLease } = store.service;
      const committer = { process: name as string, heartbeat, holdLease, releaseLease };
      coordinator = await joinCluster(clusterUrl, storage, output.path, committer, log);
    }
    const run = await store.openRun({ start, list: list?.identity, choices, fingerprints, fresh });
    if (fresh) output.empty();
    for (const warning of settings.warnings) log.warn(warning);
    const crawl = new StoredCrawl(store, () => store.state, output.bodiesDir, wording);
    const plan = { settings, start, list, listAlone, publicOnly, browser, sites, plugins, fingerprints };
    const reports = { dispatcher, log, print, verbosity, failures, errors, mistakes };
    return { ...plan, ...reports, output, store, crawl, coordinator, sink, run, close };
  } catch (error) {
    await close();
    throw error;
  }
}

export const SpiderContextFactory = { createContext };
