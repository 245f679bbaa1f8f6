import { lstatSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { ConfigError, messageOf } from '../../api/errors.js';
import { fileOf, shortName } from '../../config/componentNames.js';
import { loadPluginByName } from '../../config/components/loadComponent.js';
import { Folders, isShipped, MAIN_FILE } from '../../config/Folders.js';
import { lastOf } from '../../config/setting.js';
import { PropertiesConfiguration } from '../library/PropertiesConfiguration.js';
import * as texts from './initFiles.js';
import { terminalLog } from './terminal.js';

async function filesFor(target: string, from: string): Promise<Map<string, string>> {
  const { folders, plugins } = new PropertiesConfiguration(from).resolve();
  const [parent] = folders;
  const base = lastOf(new Folders(parent).layers('sites.properties'), 'jspider.site.config.base')?.value || 'base';
  const parentName = isShipped(parent) ? basename(parent) : relative(target, parent).replaceAll(sep, '/');
  const files = new Map([
    [MAIN_FILE, texts.mainFile(parentName)],
    ['sites.properties', texts.HOSTS],
    [`sites/${base}.properties`, texts.BASE_SITE],
    ['plugin.properties', texts.PLUGIN_LIST],
    ['plugins/titles.properties', texts.EXAMPLE_SETTINGS],
    ['plugins/titles.mjs', texts.EXAMPLE_PLUGIN],
  ]);
  for (const { name, className, settings } of plugins) {
    const schema = (await loadPluginByName(fileOf(className) ?? shortName(className.value)))?.config;
    const file = `plugins/${name}.properties`;
    if (schema && !files.has(file)) files.set(file, texts.pluginSettingsFile(name, schema, settings));
  }
  return files;
}

/** Writes a commented configuration folder that extends `from`. If one of its files is there already, it writes none. */
export async function initFolder(dir: string, from: string = 'default'): Promise<void> {
  const target = resolve(dir);
  const files = await filesFor(target, from);
  try {
    const taken = [...files.keys()].find((name) => lstatSync(join(target, name), { throwIfNoEntry: false }));
    if (taken) throw new Error(`${taken} is there already. Choose another folder`);
    for (const [name, text] of files) {
      mkdirSync(dirname(join(target, name)), { recursive: true });
      writeFileSync(join(target, name), text, { flag: 'wx' });
    }
  } catch (error) {
    throw new ConfigError(`Cannot make a configuration in ${dir}: ${messageOf(error)}.`);
  }
  const list = [...files.keys()].sort().join('\n');
  terminalLog().info(`Wrote in ${dir}:\n${list}`);
  terminalLog().info(`Edit them, then run: jspider <url> ${dir}`);
}
