import { closeSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { threadId } from 'node:worker_threads';
import { messageOf } from '../../api/errors.js';
import type { Payload } from '../../model/fetching.js';
import { because } from '../../model/reasons.js';
import { FetchError } from '../faults.js';

/** A larger body goes to disk. */
const MOST_IN_MEMORY = 2 << 20;
const FIRST_GUESS = 16 << 10;
const NOTHING = Buffer.alloc(0);

let filesMade = 0;

function onDisk<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw new FetchError('disk', because('diskFailed', messageOf(error)));
  }
}

/** Collects a body: in memory of its own while it is small, else in a file. Writes block, which slows the sender. */
export class Spool {
  #memory: Buffer | undefined;
  #length = 0;
  #file: string | undefined;
  #descriptor: number | undefined;

  constructor(
    private readonly tempDir: string,
    expected: number | null,
  ) {
    const size = expected ?? FIRST_GUESS;
    if (size <= MOST_IN_MEMORY) this.#memory = Buffer.allocUnsafeSlow(size);
  }

  /** Keeps no reference to `chunk`. */
  write(chunk: Buffer): void {
    const length = this.#length + chunk.length;
    if (this.#memory && length <= MOST_IN_MEMORY) {
      if (length > this.#memory.length) {
        const larger = Buffer.allocUnsafeSlow(Math.min(MOST_IN_MEMORY, 2 * length));
        this.#memory.copy(larger, 0, 0, this.#length);
        this.#memory = larger;
      }
      this.#memory.set(chunk, this.#length);
    } else {
      onDisk(() => writeFileSync(this.#descriptor ?? this.#open(), chunk));
      this.#memory = undefined;
    }
    this.#length = length;
  }

  /** Ends the body, and leaves it to whoever reads the payload. */
  take(): Payload {
    return this.#memory ? { bytes: this.#memory.subarray(0, this.#length) } : { file: this.#close(), temporary: true };
  }

  /** Ends the body, and puts it at `path`, whole or not at all. */
  keep(path: string): Payload {
    const file = this.#close();
    onDisk(() => {
      mkdirSync(dirname(path), { recursive: true });
      renameSync(file, path);
    });
    return this.#memory ? this.take() : { file: path, temporary: false };
  }

  discard(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    if (this.#file !== undefined) rmSync(this.#file, { force: true });
    this.#descriptor = this.#file = undefined;
  }

  #open(): number {
    const file = join(this.tempDir, `body-${process.pid}-${threadId}-${++filesMade}`);
    this.#descriptor = openSync(file, 'w');
    this.#file = file;
    writeFileSync(this.#descriptor, this.#memory?.subarray(0, this.#length) ?? NOTHING);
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
