import { resolve } from 'node:path';
import type { JSpiderOptions } from '../api/options.js';
import type { Log } from '../api/plugin.js';
import { openRun } from '../commit/openRun.js';
import type { PropertiesConfiguration } from '../config/PropertiesConfiguration.js';
import type { Settings } from '../config/settings.js';
import { EventDispatcher } from '../events/EventDispatcher.js';
import { OutputFolder } from '../output/OutputFolder.js';
import { defaultOutDir } from '../output/places.js';
import { loadFilters, loadPlugins } from '../plugins/loadPlugins.js';
import { Problems } from '../plugins/Problems.js';
import { Components } from '../scope/Components.js';
import { Sites } from '../scope/Sites.js';
import { type StartingPoint, startingPoint } from '../scope/startingPoint.js';
import { isPublicHost } from '../spiders/addresses.js';
import { removeUnusedStore } from '../storage/openStorage.js';
import { checkArguments } from './checkArguments.js';
import { fingerprintsOf } from './fingerprints.js';
import { type Backend, checkBackend, openBackend } from './openBackend.js';
import type { SpiderContext } from './SpiderContext.js';

export type Configuration = Pick<PropertiesConfiguration, 'resolve'>;

const silent = (): void => undefined;
const NO_LOG: Log = { debug: silent, info: silent, warn: silent, error: silent };

/** An unset environment variable must not become the password "undefined". */
function asText(overrides: NonNullable<JSpiderOptions['overrides']>): Record<string, string> {
  const given = Object.entries(overrides).filter(([, value]) => value !== undefined && value !== null);
  return Object.fromEntries(given.map(([key, value]) => [key, String(value)]));
}

async function guardsPrivateAddresses(settings: Settings, start: StartingPoint): Promise<boolean> {
  return !settings.allowPrivateAddresses && !start.mount && isPublicHost(new URL(start.url).hostname);
}

/** Checks the whole configuration before it touches the output folder. */
async function createContext(
  baseUrl: string,
  configuration: Configuration,
  options: JSpiderOptions,
): Promise<SpiderContext> {
  checkArguments(configuration, options);
  const { overrides = {}, plugins: added = [], fresh = false, refresh = false } = options;
  const start = startingPoint(baseUrl, options.as);
  const settings = configuration.resolve({
    overrides: asText(overrides),
    plugins: added.filter((plugin) => typeof plugin === 'string'),
  });
  const sites = new Sites(settings, await Components.load(settings), start);
  const objects = added.filter((plugin) => typeof plugin !== 'string');
  const plugins = await loadPlugins(settings, objects);
  checkBackend(settings, plugins);
  const dispatcher = new EventDispatcher(await loadFilters(settings.filters));
  const fingerprints = fingerprintsOf(settings, plugins, new URL(start.url).origin);
  const publicOnly = await guardsPrivateAddresses(settings, start);

  const output = new OutputFolder(resolve(options.outDir ?? defaultOutDir(start, settings.name)));
  const { log = NO_LOG, print = silent, verbosity = 'quiet' } = options;
  let backend: Backend | undefined;
  const close = async (): Promise<void> => {
    dispatcher.close();
    await backend?.coordinator.close();
    await backend?.storage.close();
    output.close();
  };
  try {
    backend = await openBackend(settings, start, output.path, log);
    const { storage, coordinator, place, othersAtWork } = backend;
    const cluster = othersAtWork ? { refresh, othersAtWork } : null;
    const request = { start, fingerprints, place, fresh, cluster };
    const run = await storage.transact((transaction) => openRun(transaction, request));
    if (fresh) {
      output.empty();
      removeUnusedStore(settings.storage, output.path);
    }
    for (const warning of settings.warnings) log.warn(warning);
    const reports = { dispatcher, log, print, verbosity, failures: new Problems(), errors: new Problems() };
    return {
      settings,
      start,
      publicOnly,
      sites,
      plugins,
      fingerprints,
      output,
      storage,
      coordinator,
      run,
      ...reports,
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}

export const SpiderContextFactory = { createContext };
