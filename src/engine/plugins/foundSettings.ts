// A plugin that `learns` finds its settings in a trial crawl. They are kept in the output folder for the later runs.
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { loadPlugin } from '../../config/components/loadComponent.js';
import { isShipped, MAIN_FILE } from '../../config/Folders.js';
import { readPropertyFile } from '../../config/propertyFile.js';
import { schemaOf } from '../../config/readConfig.js';
import { fromCommandLine, under } from '../../config/setting.js';
import type { PluginSpec, Settings } from '../../config/settings.js';
import type { OutputFolder } from '../../store/output/OutputFolder.js';
import type { LoadedPlugin } from './loadPlugins.js';

const PREFIX = 'plugin.config.';

/** Runs the plugin alone on the first page, and gives the settings that it found. */
export type Trial = (spec: PluginSpec, name: string, firstUrl: string) => Promise<Record<string, string>>;

interface Run {
  settings: Settings;
  outDir: string;
  fresh: boolean;
  firstUrl: string;
  trial: Trial;
}

const escaped = (text: string): string => text.replaceAll('\\', '\\\\').replaceAll('\n', '\\n').replaceAll('\r', '\\r');
const line = (key: string, value: string): string => `${escaped(key).replace(/[ :=]/g, '\\$&')}=${escaped(value)}\n`;

function folderFiles({ plugin, key }: LoadedPlugin, spec: PluginSpec, run: Run): [name: string, text: string][] {
  const job = run.settings.folders.find((folder) => folder !== join(run.outDir, key)) as string;
  const lines = [...spec.settings]
    .filter(([name]) => !schemaOf(plugin.config ?? {}, name)?.sensitive)
    .map(([name, { value }]) => line(PREFIX + name, value));
  const note =
    '# Found by jspider. Each refresh reads this file, so you can edit it. --fresh finds the settings anew.\n';
  return [
    [join(key, MAIN_FILE), line('jspider.extends', isShipped(job) ? basename(job) : job)],
    [join(key, 'plugins', `${spec.name}.properties`), note + lines.join('')],
  ];
}

/** Undefined if there are none, or if they were found under other settings than the given ones. */
function savedSettings({ key }: LoadedPlugin, given: PluginSpec, run: Run): PluginSpec['settings'] | undefined {
  const file = join(run.outDir, key, 'plugins', `${given.name}.properties`);
  if (run.fresh || !existsSync(file)) return undefined;
  const saved = under(readPropertyFile(file), PREFIX);
  return [...given.settings].every(([name, { value }]) => saved.get(name)?.value === value) ? saved : undefined;
}

/** Completes the plugins in place. The function that it returns saves what is new, once the output folder is held. */
export async function addFoundSettings(
  plugins: LoadedPlugin[],
  run: Run,
): Promise<(output: OutputFolder) => Promise<void>> {
  const unsaved: [key: string, name: string, text: string][] = [];
  for (const [index, loaded] of plugins.entries()) {
    const { plugin, config, spec: given } = loaded;
    if (!given || !plugin.learns?.(config)) continue;
    const saved = savedSettings(loaded, given, run);
    const found = saved ?? under(fromCommandLine(await run.trial(given, plugin.name, run.firstUrl)), '');
    const spec = { ...given, settings: new Map([...found, ...given.settings]) };
    const { names: _, ...completed } = await loadPlugin(spec);
    plugins[index] = { ...loaded, ...completed };
    if (!saved) for (const file of folderFiles(loaded, spec, run)) unsaved.push([loaded.key, ...file]);
  }
  return async (output) => {
    // The folder may be the configuration of a later run with --fresh.
    for (const [key, name, text] of unsaved) await output.outputOf(key).write(name, text, { keep: true });
  };
}
