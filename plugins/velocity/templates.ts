import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parse } from 'velocityjs';
import { ConfigError } from '../../src/index.js';

/** The text of each template, by its path in the folder, such as `resource/ResourceFetchedEvent.vm`. */
export type Templates = Map<string, string>;

const SHIPPED = fileURLToPath(new URL('plugins/velocity/templates', import.meta.resolve('jspider/package.json')));

function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;
}

/** With CR alone at the line ends, velocityjs takes all that follows `##` for the comment. */
function readTemplate(path: string): string {
  const text = new TextDecoder().decode(readFileSync(path)).replace(/\r\n?/g, '\n');
  if (text.includes('\0')) throw new ConfigError(`${path} is not UTF-8 text. Save it as UTF-8.`);
  try {
    parse(text);
  } catch (error) {
    throw new ConfigError(`${path} is no Velocity template: ${(error as Error).message}`);
  }
  return text;
}

/** Each template comes from the first that has it: the configuration, those that it extends, and our own folder. */
export function loadTemplates(configDirs: readonly string[], name: string): Templates {
  const own = configDirs.map((folder) => resolve(folder, 'plugins', name));
  const folders = [...own, join(SHIPPED, name)].filter(isFolder);
  if (folders.length === 0) {
    const shipped = readdirSync(SHIPPED).join(' and ');
    throw new ConfigError(`templatefolder is "${name}", but there is no folder ${own[0]}. Shipped are ${shipped}.`);
  }
  const templates: Templates = new Map();
  for (const folder of folders) {
    for (const file of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
      const path = join(folder, file);
      const key = relative(folder, path).replaceAll(sep, '/');
      if (/(^|\/)[^./][^/]*\.vm$/.test(key) && !templates.has(key)) templates.set(key, readTemplate(path));
    }
  }
  return templates;
}
