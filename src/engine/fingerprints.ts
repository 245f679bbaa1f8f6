import { createHash } from 'node:crypto';
import type { ComponentSpec, Settings } from '../config/settings.js';
import type { LoadedPlugin } from '../plugins/loadPlugins.js';
import type { CrawlState } from '../storage/rows.js';

function digest(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('base64url').slice(0, 22);
}

function describe({ className, settings }: ComponentSpec): unknown {
  return [className.value, [...settings].map(([name, { value }]) => [name, value]).sort()];
}

/** `reading` covers all that decides what a page gives: while it stays the same, unchanged pages are not read again. */
export function fingerprintsOf(settings: Settings, plugins: LoadedPlugin[], origin: string): CrawlState['fingerprints'] {
  const { rules } = settings.site({ origin, baseSite: true, typed: true });
  return {
    scope: settings.scopeFingerprint,
    reading: digest([
      plugins.filter(({ plugin }) => plugin.think).map(({ plugin, fingerprint }) => [plugin.name, fingerprint]),
      plugins.some(({ plugin }) => plugin.bodies),
      [...settings.rules.parser, ...rules.parser].map(describe),
    ]),
    configuration: settings.fingerprint,
  };
}
