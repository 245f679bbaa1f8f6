import { closeSync, openSync, readdirSync, readSync, realpathSync, type Stats, statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { codeOf } from '../../api/errors.js';
import { because } from '../../model/reasons.js';
import { FetchError } from '../faults.js';
import type { Tree, TreeFile } from './Tree.js';

const CHUNK_BYTES = 256 << 10;

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (/^(ENOTDIR|ENAMETOOLONG|ELOOP)$/.test(codeOf(error) ?? '')) return undefined;
    throw error;
  }
}

/** A folder's plain files. A symbolic link is followed only to a place inside the folder. */
export class FolderTree implements Tree {
  readonly #root: string;
  #chunk: Buffer | undefined;

  constructor(path: string) {
    this.#root = join(realpathSync.native(path), sep);
  }

  find(path: string): TreeFile | 'folder' | undefined {
    const stats = statOf(this.#root + path);
    if (stats?.isDirectory()) return 'folder';
    if (!stats?.isFile()) return undefined;
    return { path, size: stats.size, modified: stats.mtime, version: `${stats.mtimeMs}-${stats.ctimeMs}` };
  }

  paths(): string[] {
    return readdirSync(this.#root, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => relative(this.#root, join(parentPath, name)).replaceAll(sep, '/'));
  }

  async read({ path, size }: TreeFile, take: (chunk: Buffer) => boolean): Promise<boolean> {
    this.#chunk ??= Buffer.allocUnsafeSlow(CHUNK_BYTES);
    const descriptor = openSync(this.realPathOf(path), 'r');
    try {
      for (let left = size; left > 0; ) {
        const length = readSync(descriptor, this.#chunk, 0, Math.min(left, CHUNK_BYTES), null);
        if (length === 0) throw new Error('it shrank while it was read');
        if (!take(this.#chunk.subarray(0, length))) return false;
        left -= length;
        if (left > 0) await nextTurn();
      }
      return true;
    } finally {
      closeSync(descriptor);
    }
  }

  realPathOf(path: string): string {
    const real = realpathSync.native(this.#root + path);
    if (real.startsWith(this.#root)) return real;
    throw new FetchError('private', because('linkOutOfFolder', path));
  }

  close(): void {}
}
