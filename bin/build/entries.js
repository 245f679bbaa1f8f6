// The modules that are loaded by their paths, each under the name that it has in build/bundle.
import { existsSync, readdirSync } from 'node:fs';

/** For each subfolder of `root` that has a file of that name: the subfolder's name, and the file. */
export const inEachFolder = (root, name) =>
  readdirSync(root)
    .map((folder) => [folder, `${root}/${folder}/${name}`])
    .filter(([, file]) => existsSync(file));

export const API = 'src/index.ts';

export const threads = () => [
  ...readdirSync('src/app/threads').map((file) => [file.replace('.ts', ''), `src/app/threads/${file}`]),
  ...inEachFolder('src/features', 'thread.ts'),
];

export const plugins = () => inEachFolder('plugins', 'index.ts');

/** A plugin's `command` has a small file of its own, so that the help can list it without the plugin. */
export const commands = () => inEachFolder('plugins', 'command.ts');
