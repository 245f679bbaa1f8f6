// A stamp tells whether a file is still as jspider left it: its time, its size and a checksum.
import { closeSync, lstatSync, openSync, readSync } from 'node:fs';
import { crc32 } from 'node:zlib';

/** A larger file is known by its size. */
const MOST_READ_BYTES = 32 << 20;

let buffer: Buffer | undefined;

/** A mirror has many files, and a buffer for each would cost more than reading them. */
function checksumOf(path: string): number {
  buffer ??= Buffer.allocUnsafeSlow(256 << 10);
  const descriptor = openSync(path, 'r');
  try {
    let checksum = 0;
    for (let length = readSync(descriptor, buffer); length > 0; length = readSync(descriptor, buffer)) {
      checksum = crc32(buffer.subarray(0, length), checksum);
    }
    return checksum;
  } finally {
    closeSync(descriptor);
  }
}

/** A file that still has the size and time of the stamp `known` is not read. Undefined where there is no file. */
export function stampOf(path: string, known?: string): string | undefined {
  try {
    const stats = lstatSync(path);
    if (!stats.isFile()) return undefined;
    const start = `${stats.mtimeMs} ${stats.size} `;
    return known?.startsWith(start) ? known : start + (stats.size > MOST_READ_BYTES ? 0 : checksumOf(path));
  } catch {
    return undefined;
  }
}

/** A new time alone is no edit: copying a folder changes the time. */
export function isEdited(path: string, stamp: string): boolean {
  const contentOf = (whole: string): string => whole.slice(whole.indexOf(' '));
  return contentOf(stampOf(path, stamp) ?? stamp) !== contentOf(stamp);
}
