import { constants, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';

/** No URL gets a name with a leading dot. What a killed process leaves here, the next one takes over. */
export const temporaryOf = (path: string): string => join(dirname(path), `.${basename(path)}.part`);

async function replace(path: string, write: (temporary: string) => void | Promise<void>): Promise<void> {
  const temporary = temporaryOf(path);
  try {
    await write(temporary);
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

/** Returns whether the file had to change. */
export async function replaceWithBytes(path: string, bytes: Buffer): Promise<boolean> {
  const same = statSync(path, { throwIfNoEntry: false })?.size === bytes.length && readFileSync(path).equals(bytes);
  if (!same) await replace(path, (temporary) => writeFileSync(temporary, bytes));
  return !same;
}

/** The system copies, so no byte passes through this process, and a disk that can share blocks does. */
export function replaceWithCopy(path: string, original: string): Promise<void> {
  return replace(path, (temporary) => copyFile(original, temporary, constants.COPYFILE_FICLONE));
}
