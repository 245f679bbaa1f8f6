import { accessSync, constants, existsSync, lstatSync, renameSync, rmSync, statSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname, join, resolve, sep } from 'node:path';
import { ConfigError, messageOf } from '../../api/errors.js';
import { terminalLog } from '../cli/terminal.js';
import { type ToolOptions, withResponse } from './withResponse.js';

function checkFree(path: string): void {
  let exists: boolean;
  try {
    accessSync(join(dirname(path), '/'), constants.W_OK);
    exists = lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch (error) {
    throw new ConfigError(`${path} cannot be written: ${messageOf(error)}`);
  }
  if (exists) throw new ConfigError(`${path} exists. Remove it, or name another file.`);
}

/** The file appears whole or not at all. */
export async function download(url: string, file: string, options: ToolOptions): Promise<void> {
  const path = resolve(file);
  // For a folder that exists, "remove it" would be bad advice.
  const namesFolder = file.endsWith('/') || file.endsWith(sep) || existsSync(`${path}${sep}.`);
  if (namesFolder) throw new ConfigError(`${path} is a folder. Name the file to write.`);
  checkFree(path);
  await withResponse(url, options, {
    async use({ body, signal }): Promise<void> {
      const temporary = join(dirname(path), `.jspider-${process.pid}`);
      try {
        await writeFile(temporary, body.stream('decoded'), { signal });
        checkFree(path);
        renameSync(temporary, path);
      } finally {
        rmSync(temporary, { force: true });
      }
      terminalLog().info(`Saved ${statSync(path).size} bytes to ${path}`);
    },
  });
}
