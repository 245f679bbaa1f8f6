import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { takePayload } from '../../model/body/payload.js';

const MOST_BYTES_IN_MEMORY = 16 << 20;
const MOST_PAGES = 1024;

/** The documents of all sites that wait for a tab, or for the verdict on their kind. */
export class Backlog {
  /** Set from when it fills up until it is half empty. */
  isFull = false;
  #bytes = 0;
  #files = 0;
  #pages = 0;

  constructor(
    private readonly tempDir: string,
    private readonly onRoom: () => void,
  ) {}

  /** Resolves to the function that takes the document out again. */
  async put(bytes: Uint8Array): Promise<() => Uint8Array> {
    if (++this.#pages >= MOST_PAGES) this.isFull = true;
    const take = this.#bytes > MOST_BYTES_IN_MEMORY ? await this.#spill(bytes) : this.#hold(bytes);
    return () => {
      if (--this.#pages <= MOST_PAGES / 2 && this.isFull) {
        this.isFull = false;
        this.onRoom();
      }
      return take();
    };
  }

  #hold(bytes: Uint8Array): () => Uint8Array {
    this.#bytes += bytes.length;
    return () => {
      this.#bytes -= bytes.length;
      return bytes;
    };
  }

  async #spill(bytes: Uint8Array): Promise<() => Uint8Array> {
    const file = join(this.tempDir, `unrendered-${process.pid}-${++this.#files}`);
    await writeFile(file, bytes);
    return () => takePayload({ file, temporary: true });
  }
}
