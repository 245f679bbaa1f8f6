import type { Plugin } from '../api/plugin.js';
import type { UntypedConfig } from '../api/schema.js';
import { matchesType } from './body/mediaTypes.js';

export const HTML_TYPES = ['text/html', 'application/xhtml+xml'];

/** The types in which the engine looks for links. */
export const SCANNED_TYPES = [...HTML_TYPES, 'text/css', 'image/svg+xml'];

/** The media types that a plugin's `think` gets. `configuredTypes`, from its settings, replace its own. */
export function typesSeenBy(loaded: { plugin: Plugin; config: UntypedConfig; configuredTypes?: string[] }): string[] {
  const { plugin, config, configuredTypes } = loaded;
  if (!plugin.think) return [];
  const types = configuredTypes ?? (typeof plugin.types === 'function' ? plugin.types(config) : plugin.types);
  return types?.map((type) => type.trim().toLowerCase()) ?? HTML_TYPES;
}

/** Those of a plugin's `types` that its `think` also gets of pages that are only checked. */
export function checkedTypesOf({ seesCheckOnly }: Plugin, types: string[]): string[] {
  return seesCheckOnly === true ? types : seesCheckOnly || [];
}

export function sees(
  { plugin, types }: { plugin: Plugin; types: string[] },
  mime: string,
  checkOnly: boolean,
): boolean {
  return matchesType(mime, checkOnly ? checkedTypesOf(plugin, types) : types);
}
