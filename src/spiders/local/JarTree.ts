import { closeSync, openSync, readSync } from 'node:fs';
import { posix } from 'node:path';
import { constants, inflateRawSync } from 'node:zlib';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import type { Tree, TreeFile } from './Tree.js';

const DEFLATED = 8;
/** Up to this size an entry is inflated in one call, which costs less than a stream. */
const SMALL_BYTES = 1 << 20;

/** A jar or zip file, read in place: nothing is unpacked to disk, so no entry's name can lead anywhere. */
export class JarTree implements Tree {
  readonly #entries = new Map<string, Entry>();
  readonly #folders = new Set(['']);

  private constructor(
    private readonly zip: ZipFile,
    private readonly descriptor: number,
  ) {}

  static async open(path: string): Promise<JarTree> {
    const descriptor = openSync(path, 'r');
    try {
      // Decoding the names itself, yauzl would refuse the whole file for one odd name.
      const zip = await yauzl.fromFdPromise(descriptor, { decodeStrings: false });
      const tree = new JarTree(zip, descriptor);
      for await (const entry of zip.eachEntry()) tree.#add(entry);
      return tree;
    } catch (error) {
      closeSync(descriptor);
      throw error;
    }
  }

  #add(entry: Entry): void {
    const path = posix.normalize(`/${entry.fileName.toString().replaceAll('\\', '/')}`).slice(1);
    if (path !== '' && !path.endsWith('/')) this.#entries.set(path, entry);
    for (let end = path.indexOf('/'); end !== -1; end = path.indexOf('/', end + 1)) {
      this.#folders.add(path.slice(0, end));
    }
  }

  find(path: string): TreeFile | 'folder' | undefined {
    const entry = this.#entries.get(path);
    if (!entry) return this.#folders.has(path) ? 'folder' : undefined;
    return { path, size: entry.uncompressedSize, modified: entry.getLastModDate(), version: entry.crc32.toString(16) };
  }

  paths(): string[] {
    return [...this.#entries.keys()];
  }

  async read({ path }: TreeFile, take: (chunk: Buffer) => boolean): Promise<boolean> {
    const entry = this.#entries.get(path) as Entry;
    const isSmall = Math.max(entry.compressedSize, entry.uncompressedSize) <= SMALL_BYTES;
    if (isSmall && entry.compressionMethod === DEFLATED && !entry.isEncrypted())
      return take(await this.#inflate(entry));
    for await (const chunk of await this.zip.openReadStreamPromise(entry)) if (!take(chunk)) return false;
    return true;
  }

  async #inflate(entry: Entry): Promise<Buffer> {
    const { fileDataStart } = await this.zip.readLocalFileHeaderPromise(entry, { minimal: true });
    const packed = Buffer.allocUnsafe(entry.compressedSize);
    const length = readSync(this.descriptor, packed, 0, packed.length, fileDataStart);
    const room = Math.max(constants.Z_MIN_CHUNK, entry.uncompressedSize + 1);
    return inflateRawSync(packed.subarray(0, length), { chunkSize: room, maxOutputLength: room });
  }

  close(): void {
    this.zip.close();
  }
}
