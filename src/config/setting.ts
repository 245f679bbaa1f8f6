import { ConfigError } from '../api/errors.js';
import type { Setting } from './settings.js';

/** The settings of one file, or of the command line. */
export type Layer = Setting[];

export function problem({ source }: Pick<Setting, 'source'>, message: string): ConfigError {
  return new ConfigError(`${source}: ${message}`);
}

/** The value as it may be shown. */
export function quoted({ value, written }: Setting): string {
  return `"${written ?? value}"`;
}

/** The setting of `key` that counts: the last in the topmost layer. */
export function lastOf(layers: Layer[], key: string): Setting | undefined {
  return layers.flat().findLast((setting) => setting.key === key);
}

/** The settings whose keys start with `prefix`, by the rest of the key. */
export function under(layer: Layer, prefix: string): Map<string, Setting> {
  const found = layer.filter(({ key }) => key.startsWith(prefix));
  return new Map(found.map((setting) => [setting.key.slice(prefix.length), setting]));
}

/** Fills in `${env:NAME}`. */
export function withEnvironment(setting: Setting): Setting {
  if (!setting.value.includes('${env:')) return setting;
  const value = setting.value.replace(/\$\{env:([^}]*)(\}?)/g, (_, name: string, brace: string) => {
    if (!brace) throw problem(setting, `${setting.key} has a "\${env:" without its closing "}".`);
    const text = Object.hasOwn(process.env, name.trim()) ? process.env[name.trim()] : undefined;
    if (text !== undefined) return text;
    throw problem(setting, `${setting.key} reads the environment variable ${name}, which is not set.`);
  });
  return { ...setting, value, written: setting.written ?? setting.value };
}

export function fromCommandLine(overrides: Record<string, string>): Layer {
  return Object.entries(overrides).map(([key, value]) =>
    withEnvironment({ key: key.trim(), value: value.trim(), source: '-D', folder: process.cwd() }),
  );
}
