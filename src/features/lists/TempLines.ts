import { createHash, randomUUID } from 'node:crypto';
import { appendFileSync, closeSync, openSync, readSync, unlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const CHUNK_BYTES = 64 * 1024;

/** Lines of ASCII in a temporary file that has no name, so that not even a kill leaves it behind. */
export class TempLines {
  count = 0;
  readonly #file: number;
  readonly #hash = createHash('sha256');
  #unwritten = '';

  constructor() {
    const path = join(tmpdir(), `jspider-${randomUUID()}`);
    this.#file = openSync(path, 'wx+', 0o600);
    unlinkSync(path);
  }

  add(line: string): void {
    this.count++;
    this.#unwritten += `${line}\n`;
    if (this.#unwritten.length >= CHUNK_BYTES) this.#flush();
  }

  /** Ends the writing, and returns a digest of all lines. */
  seal(): string {
    this.#flush();
    return this.#hash.digest('hex').slice(0, 32);
  }

  *batches(): Iterable<string[]> {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    let rest = '';
    for (let at = 0; ; at += CHUNK_BYTES) {
      const length = readSync(this.#file, chunk, 0, CHUNK_BYTES, at);
      if (length === 0) return;
      const lines = (rest + chunk.toString('latin1', 0, length)).split('\n');
      rest = lines.pop() as string;
      yield lines;
    }
  }

  close(): void {
    closeSync(this.#file);
  }

  #flush(): void {
    this.#hash.update(this.#unwritten);
    appendFileSync(this.#file, this.#unwritten);
    this.#unwritten = '';
  }
}
