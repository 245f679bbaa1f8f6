import { digest } from '../config/digest.js';
import { describeComponent } from '../config/fingerprints.js';
import type { Settings } from '../config/settings.js';
import type { CrawlState } from '../model/rows.js';
import type { LoadedPlugin } from '../plugins/loadPlugins.js';

/** `reading` covers all that decides what a page gives: while it stays the same, unchanged pages are not read again. */
export function runFingerprintsOf(
  settings: Settings,
  plugins: LoadedPlugin[],
  origin: string,
): CrawlState['fingerprints'] {
  const { rules } = settings.site({ origin, baseSite: true, typed: true });
  return {
    scope: settings.scopeFingerprint,
    reading: digest([
      plugins.filter(({ plugin }) => plugin.think).map(({ plugin, fingerprint }) => [plugin.name, fingerprint]),
      plugins.some(({ plugin }) => plugin.bodies),
      [...settings.rules.parser, ...rules.parser].map(describeComponent),
      ...settings.strippedParams,
      ...(settings.data === null ? [] : [settings.data]),
    ]),
    configuration: digest([settings.fingerprint, plugins.map(({ fingerprint }) => fingerprint)]),
  };
}
