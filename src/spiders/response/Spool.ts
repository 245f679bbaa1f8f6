import { closeSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { threadId } from 'node:worker_threads';
import { messageOf } from '../../api/errors.js';
import type { Payload } from '../../model/fetching.js';
import { because } from '../../model/reasons.js';
import type { Block } from '../../model/threads/sharedMemory.js';
import { allocate, bytesOf, copyBytes, release } from '../../model/threads/sharedMemory.js';
import { FetchError } from '../faults.js';

/** A larger body goes to disk. */
const MOST_IN_MEMORY = 2 << 20;
const FIRST_GUESS = 16 << 10;

let filesMade = 0;

function onDisk<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw new FetchError('disk', because('diskFailed', messageOf(error)));
  }
}

/** Spares a new file the temporary name: nothing refers to it until its visit is committed. */
function createdFile(path: string, bytes: Buffer): boolean {
  try {
    writeFileSync(path, bytes, { flag: 'wx' });
    return true;
  } catch {
    return false;
  }
}

/** Collects a body: in shared memory while it is small and there is room, else in a file. Writes block the sender. */
export class Spool {
  #block: Block | undefined;
  #length = 0;
  #file: string | undefined;
  #descriptor: number | undefined;

  constructor(
    private readonly tempDir: string,
    expected: number | null,
  ) {
    const size = expected ?? FIRST_GUESS;
    if (size <= MOST_IN_MEMORY) this.#block = allocate(size);
  }

  /** Keeps no reference to `chunk`. */
  write(chunk: Buffer): void {
    const length = this.#length + chunk.length;
    if (this.#block && length > this.#block.length) this.#grow(this.#block, length);
    if (this.#block) copyBytes(chunk, bytesOf(this.#block), this.#length);
    else onDisk(() => writeFileSync(this.#descriptor ?? this.#open(), chunk));
    this.#length = length;
  }

  /** Ends the body, and leaves it to whoever reads the payload. */
  take(): Payload {
    const block = this.#block;
    if (!block) return { file: this.#close(), temporary: true };
    if (this.#length < block.length) release(block, this.#length);
    this.#block = undefined;
    return block;
  }

  /** Ends the body, and puts it at `path`. A file that is there already is replaced whole or not at all. */
  keep(path: string): Payload {
    if (this.#block && createdFile(path, bytesOf(this.#block).subarray(0, this.#length))) return this.take();
    const file = this.#close();
    onDisk(() => {
      mkdirSync(dirname(path), { recursive: true });
      renameSync(file, path);
    });
    return this.#block ? this.take() : { file: path, temporary: false };
  }

  discard(): void {
    if (this.#block) release(this.#block);
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    if (this.#file !== undefined) rmSync(this.#file, { force: true });
    this.#descriptor = this.#file = undefined;
  }

  #grow(block: Block, length: number): void {
    const larger = length <= MOST_IN_MEMORY ? allocate(Math.min(MOST_IN_MEMORY, 2 * length)) : undefined;
    if (larger) copyBytes(bytesOf(block).subarray(0, this.#length), bytesOf(larger));
    else onDisk(() => this.#open());
    release(block);
    this.#block = larger;
  }

  #open(): number {
    const file = join(this.tempDir, `body-${process.pid}-${threadId}-${++filesMade}`);
    this.#descriptor = openSync(file, 'w');
    this.#file = file;
    if (this.#block) writeFileSync(this.#descriptor, bytesOf(this.#block).subarray(0, this.#length));
    return this.#descriptor;
  }

  #close(): string {
    onDisk(() => {
      const descriptor = this.#descriptor ?? this.#open();
      this.#descriptor = undefined;
      closeSync(descriptor);
    });
    return this.#file as string;
  }
}
