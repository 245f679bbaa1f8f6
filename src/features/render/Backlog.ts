import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { takePayload } from '../../model/body/payload.js';

const MOST_BYTES_IN_MEMORY = 16 << 20;

/** The documents that wait for a tab. The spiders cannot be stopped for them, since the tabs need the spiders. */
export class Backlog {
  #bytes = 0;
  #files = 0;

  constructor(private readonly tempDir: string) {}

  /** Resolves to the function that takes the document out again. */
  async put(bytes: Uint8Array): Promise<() => Uint8Array> {
    if (this.#bytes > MOST_BYTES_IN_MEMORY) return this.#spill(bytes);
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
