import type { PluginCommand } from '../../api/plugin.js';
import { importModule } from '../../config/components/importModule.js';
import { modulesIn } from '../../config/installed.js';
import { packageFile } from '../../model/packageFile.js';

/** The commands of the shipped plugins, loaded without those plugins. */
export function shippedCommands(): Promise<[name: string, command: PluginCommand][]> {
  return Promise.all(
    modulesIn(packageFile('build/bundle/commands')).map(async ({ name, file }) => [
      name,
      (await importModule({ file, transpile: false })) as PluginCommand,
    ]),
  );
}
