import { basename } from 'node:path';
import type { Catalog } from './Catalog.js';
import { Folders, MAIN_FILE } from './Folders.js';
import { fingerprintsOf } from './fingerprints.js';
import { engineSettingsOf, type General, storageOf } from './generalSettings.js';
import { foldRules, namesInAll } from './lists.js';
import { sortOverrides } from './overrides.js';
import { pluginSettings } from './pluginSpecs.js';
import { SiteTable } from './SiteTable.js';
import { type GeneralContext, readSections } from './sections.js';
import type { Settings, SiteSettings } from './settings.js';
import { refuseExclusive, sharedRules } from './severalJobs.js';

export interface ResolveRequest {
  /** The `-D` pairs. */
  overrides?: Record<string, string>;
  /** The `--plugin` names and files. */
  plugins?: string[];
  /** Whether the crawl is to leave nothing behind, whatever store the configuration names. */
  isTemporary?: boolean;
  /** Whether the base URL is the only starting point, whatever others the configuration names. */
  isOneStart?: boolean;
  /** Becomes `Settings.isGuarded`. */
  isGuarded?: boolean;
}

/** What a crawl takes its settings from. */
export interface Configuration {
  resolve(request?: ResolveRequest): Settings;
}

function storageWithFeatures({ generalSections }: Catalog, values: General): Settings['storage'] {
  return Object.assign(storageOf(values), ...generalSections.map((section) => section.storage?.(values)));
}

function storedLocally(storage: Settings['storage']): Settings['storage'] {
  return { ...storage, provider: storage.provider === 'memory' ? 'memory' : 'sqlite', url: null, crawl: null };
}

export function nameOfJobs(folders: string[]): string {
  return folders.map((folder) => basename(folder)).join('+');
}

/** Reads and checks the files of the jobs' folders. Throws a ConfigError that names file, line and the likely fix. */
export function resolveSettings(catalog: Catalog, jobs: string[], request: ResolveRequest): Settings {
  const { overrides: pairs = {}, plugins = [], isTemporary = false, isOneStart = false, isGuarded = false } = request;
  const folders = new Folders(...jobs);
  refuseExclusive(folders);
  const overrides = sortOverrides(catalog, pairs);
  const warnings = new Set<string>();
  const layers = [...folders.layers(MAIN_FILE), overrides.general];
  const values = catalog.read('general', layers);
  const storage = storageWithFeatures(catalog, values);
  const { spider, parser } = foldRules(layers, 'jspider', warnings);
  const general = { ...engineSettingsOf(values), rules: { spider: sharedRules(spider, folders), parser } };
  const sites = new SiteTable(catalog, folders, overrides, values, warnings);
  const variants = [...sites.variants.values()];
  const context: GeneralContext = {
    ofEverySite: (section) => new Map([...sites.variants].map(([name, site]) => [name, site.valuesOf(section)])),
    isTemporary,
    isOneStart,
    warn: (message) => warnings.add(message),
  };
  const valuesOf = readSections(catalog.generalSections, (section) => section.read(values, context));
  return {
    name: nameOfJobs(jobs),
    folders: folders.paths,
    ...general,
    isTemporary,
    isGuarded,
    storage: isTemporary ? storedLocally(storage) : storage,
    valuesOf,
    credentials: sites.credentials,
    hasCredentials: sites.hasCredentials,
    stopsNofollowLinks: variants.some(({ nofollowLinks }) => nofollowLinks),
    strippedParams: namesInAll(layers, 'jspider.params.strip'),
    ...pluginSettings(catalog, folders, overrides.pluginList, plugins, warnings),
    pluginOverrides: overrides.plugin,
    siteComponents: {
      rules: variants.flatMap(({ rules }) => [...rules.spider, ...rules.parser]),
      throttles: variants.map(({ throttle }) => throttle),
    },
    site: (query): SiteSettings => sites.site(query),
    ...fingerprintsOf(catalog, { ...general, valuesOf }, sites),
    warnings: [...folders.warnings(), ...warnings],
  };
}

/** Where a command that only reads a crawl finds it. */
export function storageSettings(catalog: Catalog, overrides: Record<string, string>): Settings['storage'] {
  return storageWithFeatures(catalog, catalog.read('general', [sortOverrides(catalog, overrides).general]));
}
