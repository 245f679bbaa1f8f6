import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Setting } from '../config/settings.js';
import type { ModuleRef } from './importModule.js';
import { fileOf } from './names.js';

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

/** Looks beside the file that names the package, in the working folder, and beside jspider. */
async function packageFile({ value, folder }: Pick<Setting, 'value' | 'folder'>): Promise<string | undefined> {
  const name = PACKAGE_NAME.exec(value)?.[0];
  if (name === undefined) return undefined;
  const from = [folder, process.cwd(), SHIPPED_PLUGINS]
    .map((place) => resolve(place, 'index.js'))
    .find((file) =>
      createRequire(file)
        .resolve.paths(name)
        ?.some((modules) => existsSync(join(modules, name))),
    );
  if (from === undefined) return undefined;
  // Node 20 resolves an `import` only from the running module.
  const { createJiti } = await import('jiti');
  const url = createJiti(pathToFileURL(from).href, { fsCache: false }).esmResolve(value, { try: true });
  return url && fileURLToPath(url);
}

/** The file or installed package that a setting names. */
export async function locate(setting: Pick<Setting, 'value' | 'folder'>): Promise<ModuleRef | undefined> {
  const file = fileOf(setting) ?? (await packageFile(setting));
  return file === undefined ? undefined : refTo(file);
}
