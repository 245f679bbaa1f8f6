import { ConfigError } from '../../api/errors.js';
import type { Plugin } from '../../api/plugin.js';
import type { UntypedConfig } from '../../api/schema.js';
import type { ModuleRef } from '../../config/components/importModule.js';
import { checkPluginOverrides, loadFilter, loadPlugin } from '../../config/components/loadComponent.js';
import { faultOf } from '../../config/components/shapes.js';
import type { EventGroup, FilterSpecs, PluginSpec, Settings } from '../../config/settings.js';
import type { Filters } from '../events/Channel.js';

export interface LoadedPlugin {
  plugin: Plugin;
  config: UntypedConfig;
  /** The `types` of a setting that has a value. */
  configuredTypes?: string[];
  /** Tells apart two uses of one plugin. Its results and files are stored under this name. */
  key: string;
  filters: Filters;
  /**
   * How a thinker loads the plugin, and a fingerprint of its code and settings. Absent for a plugin given as an object.
   */
  ref?: ModuleRef;
  spec?: PluginSpec;
  fingerprint?: string;
}

export async function loadFilters(specs: FilterSpecs): Promise<Filters> {
  const filters: Filters = {};
  for (const [group, spec] of Object.entries(specs)) filters[group as EventGroup] = await loadFilter(spec);
  return filters;
}

function fromObject(plugin: Plugin): LoadedPlugin {
  if (typeof plugin?.name !== 'string')
    throw new ConfigError('A plugin is a name, a file, or an object with a `name`.');
  const fault = faultOf(plugin, 'plugin');
  if (fault) throw new ConfigError(`Plugin ${plugin.name} cannot be used: ${fault}`);
  if (plugin.think || plugin.work || plugin.config) {
    throw new ConfigError(
      `Plugin ${plugin.name} is given as an object, which cannot reach the thinkers or have settings. ` +
        'For `think`, `work` or `config`, give the path of its file. To read pages in your own program, use crawl().',
    );
  }
  return { plugin, config: {}, key: plugin.name, filters: {} };
}

export async function loadPlugins(
  { plugins: specs, pluginOverrides }: Settings,
  objects: Plugin[],
): Promise<LoadedPlugin[]> {
  const plugins: LoadedPlugin[] = [];
  const known = new Set<string>();
  for (const spec of specs) {
    const { names, ...loaded } = await loadPlugin(spec, pluginOverrides);
    for (const name of names) known.add(name);
    plugins.push({ ...loaded, key: loaded.plugin.name, filters: await loadFilters(spec.filters) });
  }
  checkPluginOverrides(pluginOverrides, [...known]);
  plugins.push(...objects.map(fromObject));
  return plugins.map((loaded, index) => {
    const earlier = plugins.slice(0, index).filter(({ key }) => key === loaded.key).length;
    return earlier === 0 ? loaded : { ...loaded, key: `${loaded.key} ${earlier + 1}` };
  });
}
