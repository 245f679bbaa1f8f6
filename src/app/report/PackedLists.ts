import { deflateSync } from 'node:zlib';

const MOST_BYTES_PER_NUMBER = 5;

export function deflated(content: string | Uint8Array): string {
  return deflateSync(content, { level: 3 }).toString('base64');
}

/** Lists of whole numbers in little room: each as its length and the steps between its sorted numbers, in LEB128. */
export class PackedLists {
  #bytes = Buffer.allocUnsafe(1 << 16);
  #used = 0;
  #lists = 0;

  /** Returns the list's number. A value that is given twice is kept once. */
  add(values: number[]): number {
    const sorted = new Uint32Array(values).sort();
    let length = 0;
    for (const value of sorted) if (length === 0 || value !== sorted[length - 1]) sorted[length++] = value;
    const needed = this.#used + (length + 1) * MOST_BYTES_PER_NUMBER;
    if (needed > this.#bytes.length) this.#bytes = Buffer.concat([this.#bytes], needed * 2);
    this.#write(length);
    for (let index = 0; index < length; index++) this.#write(sorted[index] - (index > 0 ? sorted[index - 1] : 0));
    return this.#lists++;
  }

  toBase64(): string {
    return deflated(this.#bytes.subarray(0, this.#used));
  }

  #write(value: number): void {
    let rest = value;
    for (; rest >= 128; rest >>>= 7) this.#bytes[this.#used++] = (rest & 127) | 128;
    this.#bytes[this.#used++] = rest;
  }
}
