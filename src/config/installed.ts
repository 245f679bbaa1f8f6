import { existsSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join, resolve } from 'node:path';
import { packageFile } from '../model/packageFile.js';
import type { Setting } from './settings.js';

const SHIPPED_PLUGINS = packageFile('build/bundle/plugins');
const PACKAGE_NAME = /^(@[\w.-]+\/)?\w[\w.-]*/;

export function modulesIn(folder: string): { name: string; file: string }[] {
  return readdirSync(folder)
    .filter((file) => file.endsWith('.js'))
    .map((file) => ({ name: basename(file, '.js'), file: join(folder, file) }));
}

export function shippedPlugins(): { name: string; file: string }[] {
  return modulesIn(SHIPPED_PLUGINS);
}

/** A place that sees the package: beside the file that names it, the working folder, or jspider's own. */
export function importerOf({ value, folder }: Pick<Setting, 'value' | 'folder'>): string | undefined {
  const name = PACKAGE_NAME.exec(value)?.[0];
  if (name === undefined) return undefined;
  const searched = (file: string): string[] => createRequire(file).resolve.paths(name) ?? [];
  return [folder, process.cwd(), SHIPPED_PLUGINS]
    .map((place) => resolve(place, 'index.js'))
    .find((file) => searched(file).some((modules) => existsSync(join(modules, name))));
}
