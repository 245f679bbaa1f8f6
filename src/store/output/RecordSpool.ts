import { randomUUID } from 'node:crypto';
import { appendFileSync, closeSync, openSync, readSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { RecordBuffer, type RecordLines } from '../../model/RecordBuffer.js';

const RECORDS_PER_CHUNK = 200;
/** One record can be large, as a broken link of a footer is with all its referrers. */
const CHUNK_LENGTH = 256 * 1024;

/** A file of chunks of records, and the bytes of each chunk. Any thread can read it. */
export interface SpooledRecords {
  file: string;
  sizes: number[];
}

/** Collects any number of records in a temporary file. */
export class RecordSpool {
  readonly #spooled: SpooledRecords;
  #buffer = new RecordBuffer();
  #buffered = 0;

  constructor(folder: string) {
    this.#spooled = { file: join(folder, randomUUID()), sizes: [] };
  }

  emit(collection: string, record: object): void {
    this.#buffer.emit(collection, record);
    if (++this.#buffered >= RECORDS_PER_CHUNK || this.#buffer.length >= CHUNK_LENGTH) this.flush();
  }

  flush(): SpooledRecords {
    for (const chunk of this.#buffer.lines()) {
      const bytes = serialize(chunk);
      appendFileSync(this.#spooled.file, bytes);
      this.#spooled.sizes.push(bytes.length);
    }
    this.#buffer = new RecordBuffer();
    this.#buffered = 0;
    return this.#spooled;
  }

  remove(): void {
    rmSync(this.#spooled.file, { force: true });
  }
}

export function* chunksIn({ file, sizes }: SpooledRecords): Iterable<RecordLines> {
  if (sizes.length === 0) return;
  const descriptor = openSync(file, 'r');
  try {
    for (const size of sizes) {
      const bytes = Buffer.alloc(size);
      readSync(descriptor, bytes);
      yield deserialize(bytes);
    }
  } finally {
    closeSync(descriptor);
  }
}
