import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ConfigError } from '../../api/errors.js';
import type { Output } from '../../api/plugin.js';

export type FileContent = Parameters<Output['write']>[1];

let temporaryFiles = 0;

export function notOurs(path: string): ConfigError {
  return new ConfigError(`${path} exists, and jspider did not write it. Move it away, or choose another --out.`);
}

/** Puts the file in place in one step. `tempDir` is on its disk, since a rename cannot cross disks. */
export async function replaceFile(path: string, content: FileContent, tempDir: string): Promise<string> {
  const temporary = join(tempDir, `.jspider-${process.pid}-${temporaryFiles++}`);
  try {
    // For a text, the three trips to another thread cost more than the writing.
    if (typeof content === 'string') writeFileSync(temporary, content);
    else await writeFile(temporary, content);
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
  return path;
}
