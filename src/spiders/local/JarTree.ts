import { once } from 'node:events';
import { posix } from 'node:path';
import { promisify } from 'node:util';
import yauzl, { type Entry, type Options, type ZipFile } from 'yauzl';
import type { Tree, TreeFile } from './Tree.js';

/** A jar or zip file, read in place: nothing is unpacked to disk, so no entry's name can lead anywhere. */
export class JarTree implements Tree {
  readonly #entries = new Map<string, Entry>();
  readonly #folders = new Set(['']);

  private constructor(private readonly zip: ZipFile) {}

  static async open(path: string): Promise<JarTree> {
    // Decoding the names itself, yauzl would refuse the whole file for one odd name.
    const zip = await promisify<string, Options, ZipFile>(yauzl.open)(path, { autoClose: false, decodeStrings: false });
    const tree = new JarTree(zip);
    await once(
      zip.on('entry', (entry: Entry) => tree.#add(entry)),
      'end',
    ).catch((error) => {
      zip.close();
      throw error;
    });
    return tree;
  }

  #add(entry: Entry): void {
    const path = posix.normalize(`/${entry.fileName.toString().replaceAll('\\', '/')}`).slice(1);
    if (path !== '' && !path.endsWith('/')) this.#entries.set(path, entry);
    for (let end = path.indexOf('/'); end !== -1; end = path.indexOf('/', end + 1))
      this.#folders.add(path.slice(0, end));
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
    const stream = await new Promise<AsyncIterable<Buffer>>((resolve, reject) =>
      this.zip.openReadStream(entry, (error, opened) => (error ? reject(error) : resolve(opened))),
    );
    for await (const chunk of stream) if (!take(chunk)) return false;
    return true;
  }

  close(): void {
    this.zip.close();
  }
}
