import type { Plugin } from '../api/plugin.js';
import { matchesType } from './body/mediaTypes.js';

export const HTML_TYPES = ['text/html', 'application/xhtml+xml'];

/** The types in which the engine looks for links. */
export const SCANNED_TYPES = [...HTML_TYPES, 'text/css', 'image/svg+xml'];

/** The media types that a plugin's `think` gets. `configuredTypes`, from its settings, replace its own. */
export function typesSeenBy({ plugin, configuredTypes }: { plugin: Plugin; configuredTypes?: string[] }): string[] {
  return plugin.think
    ? ((configuredTypes ?? plugin.types)?.map((type) => type.trim().toLowerCase()) ?? HTML_TYPES)
    : [];
}

export function sees(
  { plugin, types }: { plugin: Plugin; types: string[] },
  mime: string,
  checkOnly: boolean,
): boolean {
  return (!checkOnly || plugin.seesCheckOnly === true) && matchesType(mime, types);
}
