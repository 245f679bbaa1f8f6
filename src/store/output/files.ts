import { accessSync, closeSync, constants, lstatSync, openSync, readSync } from 'node:fs';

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

/** A file's first bytes, followed by zeros if it is shorter. */
export function headOf(path: string, length: number): Buffer {
  const head = Buffer.alloc(length);
  const descriptor = openSync(path, 'r');
  try {
    readSync(descriptor, head);
  } finally {
    closeSync(descriptor);
  }
  return head;
}
