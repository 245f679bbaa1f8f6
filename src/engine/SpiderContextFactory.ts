import { join, resolve } from 'node:path';
import type { JSpiderOptions } from '../api/options.js';
import { Components } from '../config/components/Components.js';
import type { Configuration } from '../config/resolveSettings.js';
import { Sites } from '../config/sites/Sites.js';
import type { Wording } from '../model/Reason.js';
import type { Coordinator } from '../spiders/sites/Coordinator.js';
import { Scope } from '../store/frontier/Scope.js';
import { OutputFolder } from '../store/output/OutputFolder.js';
import { OUT_ROOT } from '../store/output/places.js';
import { StoredCrawl } from '../store/storage/StoredCrawl.js';
import type { Commons } from './Commons.js';
import { checkArguments } from './checkArguments.js';
import { EventDispatcher } from './events/EventDispatcher.js';
import type { Feature } from './Feature.js';
import { choicesOf, runFingerprintsOf } from './fingerprints.js';
import { oneStartingPoint } from './oneStartingPoint.js';
import type { PageSink } from './PageSink.js';
import { activate, asText, isPublicOnly, NO_LOG, silent } from './planning.js';
import { addFoundSettings, type Trial } from './plugins/foundSettings.js';
import { loadFilters, loadPlugins } from './plugins/loadPlugins.js';
import { MistakeLog } from './plugins/MistakeLog.js';
import { Problems } from './plugins/Problems.js';
import { QueueWindow } from './QueueWindow.js';
import { watchCookies } from './redactor.js';
import { Secrets } from './Secrets.js';
import type { SpiderContext } from './SpiderContext.js';
import type { Store } from './Store.js';

/** What the command or the library brings to a crawl. */
interface Surroundings {
  /** All features, on or not. */
  features: Feature[];
  wording: Wording;
  sink?: PageSink;
  signal?: AbortSignal;
  trial?: Trial;
  commons?: Commons;
}

/** Checks the whole configuration before it touches the output folder. */
async function createContext(
  baseUrl: string,
  configuration: Configuration,
  options: JSpiderOptions,
  store: Store,
  { features: known, wording, sink, signal, trial, commons }: Surroundings,
): Promise<SpiderContext> {
  checkArguments(configuration, options);
  const { overrides = {}, plugins: added = [], fresh = false } = options;
  const settings = configuration.resolve({
    overrides: asText(overrides),
    plugins: added.filter((plugin) => typeof plugin === 'string'),
  });
  const components = await Components.load(settings);
  const objects = added.filter((plugin) => typeof plugin !== 'string');
  const plugins = await loadPlugins(settings, objects);

  const dispatcher = new EventDispatcher(await loadFilters(settings.filters));
  const { log = NO_LOG, print = silent, verbosity = 'quiet' } = options;
  const request = { baseUrl, settings, options, log, signal };
  const reader = known.find(({ startingPoints }) => startingPoints?.areNamed(settings))?.startingPoints;
  const starts = (await reader?.read(request)) ?? oneStartingPoint(request);
  const { first: start, crawlName } = starts;
  const [failures, errors] = [new Problems(), new Problems()];
  const mistakes = new MistakeLog(errors, store.service.saveMistake);
  let coordinator: Coordinator = new QueueWindow(store, settings.spiders.count);
  let output: OutputFolder | undefined;
  const close = async (): Promise<void> => {
    dispatcher.close();
    try {
      await coordinator.close().finally(() => store.close());
    } finally {
      output?.close();
      starts.close?.();
    }
  };
  try {
    const outDir = resolve(options.outDir ?? join(OUT_ROOT, crawlName));
    const saveFound =
      trial && (await addFoundSettings(plugins, { settings, outDir, fresh, firstUrl: start.url, trial }));
    const sites = new Sites(settings, components, start, starts.roles);
    const features = await activate(known, {
      ...request,
      plugins,
      starts,
      sites,
      hasSink: sink !== undefined,
      commons,
    });
    const acceptsAnyChange = features.some(({ plan }) => plan.acceptsAnyChange);
    const choices = choicesOf(settings, plugins, new URL(start.url).origin);
    const fingerprints = runFingerprintsOf(settings, plugins, choices);
    const publicOnly = await isPublicOnly({ settings, starts });
    output = new OutputFolder(outDir, fresh, log);
    const mirrors = plugins.some(({ plugin }) => plugin.bodies && plugin.think);
    const scopeParts = features.flatMap(({ plan }) => plan.scope ?? []);
    store.serve(new Scope(sites, settings.limit.pages, mirrors, errors.add, scopeParts), features, log);
    const storage = { ...settings.storage, crawl: settings.storage.crawl ?? crawlName };
    const share = features.find(({ plan }) => plan.coordinator)?.plan.coordinator;
    await store.service.open({
      settings: storage,
      outDir: output.path,
      fresh,
      isShared: share !== undefined,
      features: features.map(({ feature, plan }) => [feature.name, plan.setup?.({ acceptsAnyChange })]),
    });
    if (share) coordinator = await share(store, storage, output.path);
    const run = await store.openRun({ start, list: starts.identity, choices, fingerprints, fresh });
    if (fresh) output.empty();
    await saveFound?.(output);
    for (const warning of settings.warnings) log.warn(warning);
    const crawl = new StoredCrawl(store, () => store.state, output.bodiesDir, wording);
    const secrets = new Secrets();
    if (plugins.some(({ plugin }) => plugin.subrequests)) await watchCookies({ store, secrets });
    const plan = { settings, starts, features, acceptsAnyChange, publicOnly, sites, plugins, fingerprints };
    const reports = { dispatcher, log, print, verbosity, failures, errors, mistakes };
    return { ...plan, ...reports, output, secrets, store, crawl, coordinator, sink, commons, run, close };
  } catch (error) {
    await close();
    throw error;
  }
}

export const SpiderContextFactory = { createContext };
