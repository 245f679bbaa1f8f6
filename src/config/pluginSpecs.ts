import { parse } from 'node:path';
import type { Catalog } from './Catalog.js';
import { closest } from './closest.js';
import { isFileName, sameComponent, shortName } from './componentNames.js';
import type { Folders } from './Folders.js';
import { importerOf, shippedPlugins } from './installed.js';
import { foldList } from './lists.js';
import type { Keys } from './schema.js';
import { type Layer, problem, under } from './setting.js';
import type { FilterSpecs, PluginSpec, Setting, Settings } from './settings.js';
import type { Values } from './Values.js';

function filtersOf(values: Values<Keys>, owner: 'jspider' | 'plugin'): FilterSpecs {
  const filters: FilterSpecs = {};
  if (!values.get(`${owner}.filter.enabled`)) return filters;
  for (const group of ['engine', 'monitoring', 'spider'] as const) {
    const className = values.setting(`${owner}.filter.${group}`);
    if (className) filters[group] = { className, settings: new Map() };
  }
  return filters;
}

function refuseSlip(folders: Folders, entry: Setting): void {
  const likely = isFileName(entry.value) ? undefined : closest(entry.value, folders.namesIn('plugins'));
  if (!likely || importerOf(entry) || shippedPlugins().some(({ name }) => name === shortName(entry.value))) return;
  throw problem(entry, `there is no plugins/${entry.value}.properties. Did you mean ${likely}?`);
}

/** A shipped plugin answers to `FileWriter` as to `filewriter`, so the file with its settings has to as well. */
function fileNameFor(folders: Folders, { value }: Setting): string {
  const names = folders.namesIn('plugins');
  return names.includes(value) ? value : (names.find((name) => shortName(name) === shortName(value)) ?? value);
}

/** Without `plugin.class`, or without a file, the entry itself names the plugin. */
function fromFolder(catalog: Catalog, folders: Folders, entry: Setting): PluginSpec {
  const name = fileNameFor(folders, entry);
  const layers = folders.layers(`plugins/${name}.properties`);
  if (layers.length === 0) refuseSlip(folders, entry);
  const values = catalog.read('plugin', layers);
  return {
    name,
    className: values.setting('plugin.class') ?? entry,
    settings: under(layers.flat(), 'plugin.config.'),
    filters: filtersOf(values, 'plugin'),
  };
}

/** A name that has a file in the folder's `plugins` gets that file's settings, although the list leaves it out. */
function fromCommandLine(catalog: Catalog, folders: Folders, value: string): PluginSpec {
  const entry = { key: '--plugin', value, source: '--plugin', folder: process.cwd() };
  if (!isFileName(value)) return fromFolder(catalog, folders, entry);
  return { name: parse(value).name, className: entry, settings: new Map(), filters: {} };
}

export function pluginSettings(
  catalog: Catalog,
  folders: Folders,
  overrides: Layer,
  added: string[],
  warnings: Set<string>,
): Pick<Settings, 'plugins' | 'filters'> {
  const layers = [...folders.layers('plugin.properties'), overrides];
  const filters = filtersOf(catalog.read('pluginList', layers), 'jspider');
  const plugins: PluginSpec[] = [];
  for (const { className: entry } of foldList(layers, 'jspider.plugin', 'config', warnings)) {
    const spec = fromFolder(catalog, folders, entry);
    if (!plugins.some(({ name }) => name === spec.name)) plugins.push(spec);
  }
  for (const value of added) {
    const spec = fromCommandLine(catalog, folders, value.trim());
    if (!plugins.some(({ className }) => sameComponent(className, spec.className))) plugins.push(spec);
  }
  return { plugins, filters };
}
