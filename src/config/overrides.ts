import { GENERAL_KEYS, PLUGIN_LIST_KEYS, ROLE_KEYS, SITE_KEYS } from './schema.js';
import { fromCommandLine, type Layer, problem } from './setting.js';
import { entryFor, unknownKey } from './Values.js';

const TABLES = { general: GENERAL_KEYS, pluginList: PLUGIN_LIST_KEYS, roles: ROLE_KEYS, site: SITE_KEYS };

export type Overrides = Record<keyof typeof TABLES | 'plugins', Layer>;

/** Sorts the `-D` pairs by the kind of file that they lie over. */
export function sortOverrides(pairs: Record<string, string>): Overrides {
  const sorted: Overrides = { general: [], pluginList: [], roles: [], site: [], plugins: [] };
  for (const setting of fromCommandLine(pairs)) {
    if (setting.key === 'jspider.extends') {
      throw problem(setting, 'jspider.extends works only in jspider.properties. Give the folder after the base URL.');
    }
    const [kind] = Object.entries(TABLES).find(([, keys]) => entryFor(keys, setting.key)) ?? [];
    if (kind) sorted[kind as keyof Overrides].push(setting);
    else if (setting.key.startsWith('plugin.')) sorted.plugins.push(setting);
    else throw unknownKey(setting, Object.assign({}, ...Object.values(TABLES)));
  }
  return sorted;
}
