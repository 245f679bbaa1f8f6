import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Setting } from '../config/settings.js';
import type { ModuleRef } from './importModule.js';
import { fileOf } from './names.js';

type Named = Pick<Setting, 'value' | 'folder'>;

const SHIPPED_PLUGINS = fileURLToPath(new URL('../../plugins', import.meta.url));
const PACKAGE_NAME = /^(@[\w.-]+\/)?\w[\w.-]*/;

export function shippedPlugins(): { name: string; ref: ModuleRef }[] {
  return readdirSync(SHIPPED_PLUGINS)
    .map((name) => ({ name, ref: { file: join(SHIPPED_PLUGINS, name, 'index.js'), transpile: false } }))
    .filter(({ ref }) => existsSync(ref.file));
}

/** Under a package.json without `"type": "module"`, Node refuses `export default` in a .js file, or warns of it. */
function isInCommonJsPackage(folder: string): boolean {
  const manifest = join(folder, 'package.json');
  if (existsSync(manifest)) return !/"type"\s*:\s*"module"/.test(readFileSync(manifest, 'utf8'));
  return dirname(folder) !== folder && isInCommonJsPackage(dirname(folder));
}

function refTo(file: string): ModuleRef {
  return { file, transpile: /\.[cm]?ts$/i.test(file) || (/\.js$/i.test(file) && isInCommonJsPackage(dirname(file))) };
}

/** A place that sees the package: beside the file that names it, the working folder, or jspider's own. */
function importerOf({ value, folder }: Named): string | undefined {
  const name = PACKAGE_NAME.exec(value)?.[0];
  if (name === undefined) return undefined;
  const searched = (file: string): string[] => createRequire(file).resolve.paths(name) ?? [];
  return [folder, process.cwd(), SHIPPED_PLUGINS]
    .map((place) => resolve(place, 'index.js'))
    .find((file) => searched(file).some((modules) => existsSync(join(modules, name))));
}

export function isInstalled(setting: Named): boolean {
  return importerOf(setting) !== undefined;
}

async function packageFile(setting: Named): Promise<string | undefined> {
  const from = importerOf(setting);
  if (from === undefined) return undefined;
  // Node 20 resolves an `import` only from the running module.
  const { createJiti } = await import('jiti');
  const url = createJiti(pathToFileURL(from).href, { fsCache: false }).esmResolve(setting.value, { try: true });
  return url && fileURLToPath(url);
}

/** The file or installed package that a setting names. */
export async function locate(setting: Named): Promise<ModuleRef | undefined> {
  const file = fileOf(setting) ?? (await packageFile(setting));
  return file === undefined ? undefined : refTo(file);
}
