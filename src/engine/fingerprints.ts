import { codeHashes } from '../config/components/codeHashes.js';
import { digest } from '../config/digest.js';
import { describeComponent } from '../config/fingerprints.js';
import type { Settings } from '../config/settings.js';
import type { Choices, Fingerprints } from '../model/rows.js';
import { packageVersion } from '../model/version.js';
import type { LoadedPlugin } from './plugins/loadPlugins.js';

export function choicesOf(settings: Settings, plugins: LoadedPlugin[], origin: string): Choices {
  const { rules } = settings.site({ origin, baseSite: true, typed: true });
  return {
    readers: plugins
      .filter(({ plugin }) => plugin.think)
      .map(({ plugin, fingerprint, ref }) => ({ name: plugin.name, fingerprint, isShipped: ref?.isShipped === true })),
    keepsBodies: plugins.some(({ plugin }) => plugin.bodies),
    parserRules: [...settings.rules.parser, ...rules.parser].map(describeComponent),
    strippedParams: settings.strippedParams,
    data: settings.data,
  };
}

export function runFingerprintsOf(settings: Settings, plugins: LoadedPlugin[], chosen: Choices): Fingerprints {
  const choices = digest(chosen);
  const release = digest([packageVersion(), codeHashes()]);
  return {
    scope: settings.scopeFingerprint,
    choices,
    release,
    reading: digest([choices, release]),
    configuration: digest([settings.fingerprint, plugins.map(({ fingerprint }) => fingerprint)]),
  };
}

/** Changes with the plugin's code and settings, and with the engine that it calls. */
export function pluginFingerprint({ fingerprint }: LoadedPlugin, { release }: Fingerprints): string {
  return digest([fingerprint, release]);
}
