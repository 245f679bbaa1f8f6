/** A stream of bytes that can be looked ahead in, and take back what a decoder has left over. */
export class ChunkReader {
  readonly #chunks: AsyncIterator<Buffer>;
  #ahead: Buffer = Buffer.alloc(0);

  constructor(source: AsyncIterable<Buffer>) {
    this.#chunks = source[Symbol.asyncIterator]();
  }

  /** At least `length` bytes, unless the stream ends first. */
  async peek(length: number): Promise<Buffer> {
    while (this.#ahead.length < length) {
      const { done, value } = await this.#chunks.next();
      if (done) break;
      this.#ahead = this.#ahead.length === 0 ? value : Buffer.concat([this.#ahead, value]);
    }
    return this.#ahead;
  }

  skip(length: number): void {
    this.#ahead = this.#ahead.subarray(length);
  }

  /** Undefined at the end. */
  async next(): Promise<Buffer | undefined> {
    const chunk = await this.peek(1);
    this.skip(chunk.length);
    return chunk.length > 0 ? chunk : undefined;
  }

  putBack(bytes: Buffer): void {
    this.#ahead = Buffer.concat([bytes, this.#ahead]);
  }

  async close(): Promise<void> {
    await this.#chunks.return?.();
  }
}
