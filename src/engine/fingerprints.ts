import { codeHashes } from '../config/components/codeHashes.js';
import { digest } from '../config/digest.js';
import { describeComponent } from '../config/fingerprints.js';
import type { Settings } from '../config/settings.js';
import type { Fingerprints } from '../model/rows.js';
import { packageVersion } from '../model/version.js';
import type { LoadedPlugin } from './plugins/loadPlugins.js';

/** All that the user has chosen of how pages are read. */
function choicesOf(settings: Settings, plugins: LoadedPlugin[], origin: string): string {
  const { rules } = settings.site({ origin, baseSite: true, typed: true });
  return digest([
    plugins.filter(({ plugin }) => plugin.think).map(({ plugin, fingerprint }) => [plugin.name, fingerprint]),
    plugins.some(({ plugin }) => plugin.bodies),
    [...settings.rules.parser, ...rules.parser].map(describeComponent),
    ...settings.strippedParams,
    ...(settings.data === null ? [] : [settings.data]),
  ]);
}

export function runFingerprintsOf(settings: Settings, plugins: LoadedPlugin[], origin: string): Required<Fingerprints> {
  const choices = choicesOf(settings, plugins, origin);
  const others = plugins.filter(({ plugin, ref }) => !(ref?.isShipped && plugin.think));
  const release = digest([packageVersion(), codeHashes()]);
  return {
    scope: settings.scopeFingerprint,
    choices,
    ownChoices: choicesOf(settings, others, origin),
    release,
    reading: digest([choices, release]),
    configuration: digest([settings.fingerprint, plugins.map(({ fingerprint }) => fingerprint)]),
  };
}

/** Changes with the plugin's code and settings, and with the engine that it calls. */
export function pluginFingerprint({ fingerprint }: LoadedPlugin, { release }: Fingerprints): string {
  return digest([fingerprint, release]);
}
