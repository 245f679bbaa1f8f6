import { existsSync } from 'node:fs';
import { parse, resolve } from 'node:path';
import { ConfigError, messageOf } from '../../api/errors.js';
import type { EventFilter } from '../../api/events.js';
import type { Plugin } from '../../api/plugin.js';
import type { Rule } from '../../api/rule.js';
import type { UntypedConfig } from '../../api/schema.js';
import type { Throttle } from '../../api/throttle.js';
import { watch } from '../../model/threads/mistakes.js';
import { suggest } from '../closest.js';
import { fileOf, isFileName, isScriptName, shortName } from '../componentNames.js';
import { digest } from '../digest.js';
import { isShipped } from '../Folders.js';
import { codeWithImports } from '../importedCode.js';
import { shippedPlugins } from '../installed.js';
import { readConfig, schemaOf, settingsIn } from '../readConfig.js';
import { problem, quoted } from '../setting.js';
import type { ComponentSpec, PluginSpec, Setting } from '../settings.js';
import { importModule, type ModuleRef } from './importModule.js';
import { locate } from './locate.js';
import { faultOf, type Kind } from './shapes.js';

export interface ConfiguredPlugin {
  plugin: Plugin;
  config: UntypedConfig;
  configuredTypes: string[] | undefined;
  /** With the `-D` settings that name the plugin. */
  spec: PluginSpec;
  ref: ModuleRef;
  /** Changes with the component's code and non-sensitive settings. A shipped plugin's code counts as the release. */
  fingerprint: string;
  /** The names by which `-D plugin.<name>.<key>` can address the plugin. */
  names: string[];
}

function shippedAs<T extends { name: string }>({ value }: Setting, shipped: T[]): T | undefined {
  return shipped.find(({ name }) => shortName(name) === shortName(value));
}

async function locateOrThrow(className: Setting, kind: Kind, shipped: { name: string }[]): Promise<ModuleRef> {
  const ref = await locate(className);
  if (ref) return ref;
  const { value, folder } = className;
  if (isFileName(value)) throw problem(className, `there is no ${kind} file ${resolve(folder, value)}.`);
  const names = shipped.map(({ name }) => name);
  const advice = suggest(shortName(value), names);
  throw problem(className, `${quoted(className)} is no shipped ${kind}, file or installed package. ${advice}`);
}

async function importChecked<T>(ref: ModuleRef, kind: Kind, className: Pick<Setting, 'source' | 'value'>): Promise<T> {
  const report = (fault: string): string => `Plugin ${className.value} failed in its module's own code: ${fault}`;
  const isWatched = kind === 'plugin' && !ref.isShipped;
  const loading = isWatched ? watch(() => importModule(ref), { plugin: className.value, report }) : importModule(ref);
  const exported = await loading.catch((error) => {
    throw problem(className, `${kind} ${className.value} cannot be loaded: ${messageOf(error)}`);
  });
  const fault = faultOf(exported, kind);
  if (fault) throw problem(className, `${className.value} is no ${kind}: ${fault}${fault.endsWith('?') ? '' : '.'}`);
  return exported as T;
}

async function load<T extends { name: string }>({ className }: ComponentSpec, kind: Kind, shipped: T[]): Promise<T> {
  return (
    shippedAs(className, shipped) ?? importChecked<T>(await locateOrThrow(className, kind, shipped), kind, className)
  );
}

export async function loadRule(spec: ComponentSpec): Promise<{ rule: Rule; config: UntypedConfig }> {
  const rule = await load(spec, 'rule', (await import('../builtin/rules/shipped.js')).SHIPPED_RULES);
  return { rule, config: readConfig(rule.config ?? {}, spec, `rule ${rule.name}`) };
}

export async function loadFilter(spec: ComponentSpec): Promise<EventFilter> {
  return load(spec, 'filter', (await import('../builtin/filters/shipped.js')).SHIPPED_FILTERS);
}

export async function loadThrottle(
  spec: ComponentSpec,
  shipped: Throttle[],
): Promise<{ throttle: Throttle; config: UntypedConfig }> {
  const throttle = await load(spec, 'throttle', shipped);
  return { throttle, config: readConfig(throttle.config ?? {}, spec, `throttle ${throttle.name}`) };
}

/** The `<key>` of `plugin.<name>.<key>`, if the name is one of these. */
function keyFor({ key }: Setting, names: string[]): string | undefined {
  const prefixes = names.map((name) => `plugin.${name}.`.toLowerCase()).sort((a, b) => b.length - a.length);
  const prefix = prefixes.find((candidate) => key.toLowerCase().startsWith(candidate));
  return prefix && key.slice(prefix.length);
}

/** `overrides` are all the `-D plugin.…` settings, of which only the ones that name this plugin apply. */
export async function loadPlugin(spec: PluginSpec, overrides: Setting[] = []): Promise<ConfiguredPlugin> {
  const { className } = spec;
  const shipped = shippedPlugins();
  const file = shippedAs(className, shipped)?.file;
  const ref = file ? { file, transpile: false, isShipped: true } : await locateOrThrow(className, 'plugin', shipped);
  const plugin = await importChecked<Plugin>(ref, 'plugin', className);
  const names = [...new Set([spec.name, plugin.name, ...(fileOf(className) ? [parse(ref.file).name] : [])])];
  const settings = new Map(spec.settings);
  for (const setting of overrides) {
    const key = keyFor(setting, names);
    if (key !== undefined) settings.set(key, setting);
  }
  const schema = plugin.config ?? {};
  const config = readConfig(schema, { className, settings }, `plugin ${plugin.name}`);
  try {
    plugin.validate?.(config);
  } catch (error) {
    const message = `plugin ${plugin.name}: ${messageOf(error)}`;
    // The error names no shipped file, which the user should not edit.
    throw isShipped(className.folder) ? new ConfigError(message) : problem(className, message);
  }
  const open = [...settings].filter(([name]) => !schemaOf(schema, name)?.sensitive);
  const fingerprint = digest([
    file ? plugin.name : codeWithImports(ref.file),
    open.map(([name, { value }]) => [name, value]),
  ]);
  const configuredTypes = settingsIn(schema).find(([name, { types }]) => types && settings.get(name)?.value)?.[1].types;
  return { plugin, config, configuredTypes, spec: { ...spec, settings }, ref, fingerprint, names };
}

/** Throws for a `-D plugin.<name>.<key>` that names none of the plugins. */
export function checkPluginOverrides(overrides: Setting[], names: string[]): void {
  const stray = overrides.find((setting) => keyFor(setting, names) === undefined);
  if (!stray) return;
  const [, name, key] = stray.key.split('.');
  if (key === undefined || name === 'config') throw problem(stray, `${stray.key}: write plugin.<name>.<key>.`);
  throw problem(stray, `${stray.key} is for a plugin ${name}, which this crawl does not have. ${suggest(name, names)}`);
}

/** The plugin that the first word of a command line names. That word may as well be a host or a folder to crawl. */
export async function loadPluginByName(name: string): Promise<Plugin | undefined> {
  const className = { value: name, source: 'jspider', folder: process.cwd() };
  const shipped = shippedPlugins().find((plugin) => plugin.name === name.toLowerCase());
  if (shipped) return importChecked<Plugin>({ file: shipped.file, transpile: false }, 'plugin', className);
  if (existsSync(name) && !(fileOf(className) && isScriptName(name))) return undefined;
  const ref = await locate(className);
  const loading = ref && importChecked<Plugin>(ref, 'plugin', className);
  // A host may share its name with a package that is no plugin.
  return fileOf(className) ? loading : loading?.catch(() => undefined);
}
