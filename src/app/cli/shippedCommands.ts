import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { PluginCommand } from '../../api/plugin.js';
import { importModule } from '../../config/components/importModule.js';
import { shippedPlugins } from '../../config/installed.js';

/** A shipped plugin keeps its `command` in a small file of that name, so that it can be listed without the plugin. */
export function shippedCommands(): Promise<[name: string, command: PluginCommand][]> {
  return Promise.all(
    shippedPlugins()
      .map(({ name, file }) => ({ name, file: join(dirname(file), 'command.js') }))
      .filter(({ file }) => existsSync(file))
      .map(async ({ name, file }) => [name, (await importModule({ file, transpile: false })) as PluginCommand]),
  );
}
