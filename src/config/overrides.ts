import type { Catalog, FileKind } from './Catalog.js';
import { fromCommandLine, type Layer, problem } from './setting.js';

export type Overrides = Record<FileKind, Layer>;

/** Sorts the `-D` pairs by the kind of file that they lie over. */
export function sortOverrides(catalog: Catalog, pairs: Record<string, string>): Overrides {
  const sorted: Overrides = { general: [], pluginList: [], roles: [], site: [], plugin: [] };
  for (const setting of fromCommandLine(pairs)) {
    if (setting.key === 'jspider.extends') {
      throw problem(setting, 'jspider.extends works only in jspider.properties. Give the folder after the base URL.');
    }
    const kind = setting.key.startsWith('plugin.') ? 'plugin' : catalog.kindOf(setting.key);
    if (!kind) throw catalog.unknownKey(setting, ['general', 'pluginList', 'roles', 'site']);
    sorted[kind].push(setting);
  }
  return sorted;
}
