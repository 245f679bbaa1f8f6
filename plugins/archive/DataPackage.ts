import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { Readable } from 'node:stream';
import { ZipFile } from 'yazl';

const MANIFEST = 'datapackage.json';

type Content = AsyncIterable<string | Buffer> | Iterable<string>;

/** A zip file that ends with a manifest of its entries' sizes and hashes, and with the manifest's own hash. */
export class DataPackage {
  readonly #zip = new ZipFile();
  readonly #output = this.#zip.outputStream as Readable;
  readonly #resources: { name: string; path: string; hash: string; bytes: number }[] = [];

  /** The entry's content is asked for only once the earlier entries are written. */
  add(path: string, content: () => Content, { compress } = { compress: true }): void {
    this.#zip.addReadStreamLazy(path, { compress }, (start) => {
      const stream = Readable.from(this.#measured(path, content));
      stream.on('error', (error) => this.#output.destroy(error));
      start(null, stream);
    });
  }

  /** Adds the manifest, with the fields that `about` gives by then, and returns the file's bytes. */
  end(about: () => object): Readable {
    this.add(MANIFEST, () => [`${JSON.stringify({ ...about(), resources: this.#resources }, null, 2)}\n`]);
    this.add('datapackage-digest.json', () => [JSON.stringify({ path: MANIFEST, hash: this.#resources.at(-1)?.hash })]);
    this.#zip.end();
    return this.#output;
  }

  async *#measured(path: string, content: () => Content): AsyncIterable<Buffer> {
    const hash = createHash('sha256');
    let bytes = 0;
    for await (const chunk of content()) {
      const buffer = typeof chunk === 'string' ? Buffer.from(chunk) : chunk;
      hash.update(buffer);
      bytes += buffer.length;
      yield buffer;
    }
    this.#resources.push({ name: posix.basename(path), path, hash: `sha256:${hash.digest('hex')}`, bytes });
  }
}
