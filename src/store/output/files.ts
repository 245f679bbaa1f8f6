import { accessSync, constants, lstatSync } from 'node:fs';

export function isWritable(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** The path itself, or else with the first number after it that is free. */
export function unusedName(path: string): string {
  let name = path;
  for (let number = 2; lstatSync(name, { throwIfNoEntry: false }); number++) name = `${path}-${number}`;
  return name;
}
