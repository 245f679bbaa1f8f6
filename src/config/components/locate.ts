import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { fileOf } from '../componentNames.js';
import { importerOf } from '../installed.js';
import type { Setting } from '../settings.js';
import type { ModuleRef } from './importModule.js';

type Named = Pick<Setting, 'value' | 'folder'>;

/**
 * Under a package.json without `"type": "module"`, Node refuses `export default` in a .js file, or reads it twice.
 * Either way it prints a warning, so a failed `import` cannot be the test.
 */
function isInCommonJsPackage(folder: string): boolean {
  const manifest = join(folder, 'package.json');
  if (!existsSync(manifest)) return dirname(folder) !== folder && isInCommonJsPackage(dirname(folder));
  try {
    return createRequire(manifest)(manifest).type !== 'module';
  } catch {
    return true;
  }
}

function refTo(file: string): ModuleRef {
  return { file, transpile: /\.[cm]?ts$/i.test(file) || (/\.js$/i.test(file) && isInCommonJsPackage(dirname(file))) };
}

async function installedFile(setting: Named): Promise<string | undefined> {
  const from = importerOf(setting);
  if (from === undefined) return undefined;
  // Node 20 resolves an `import` only from the running module.
  const { createJiti } = await import('jiti');
  const url = createJiti(pathToFileURL(from).href, { fsCache: false }).esmResolve(setting.value, { try: true });
  return url && fileURLToPath(url);
}

/** The file or installed package that a setting names. */
export async function locate(setting: Named): Promise<ModuleRef | undefined> {
  const file = fileOf(setting) ?? (await installedFile(setting));
  return file === undefined ? undefined : refTo(file);
}
