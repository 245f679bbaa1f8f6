import { buffer } from 'node:stream/consumers';
import yauzl, { type Entry, type ZipFile } from 'yauzl';

const MOST_PART_BYTES = 64 * 2 ** 20;

/** The ZIP file that an Office or EPUB document is. */
export class Package {
  private constructor(
    private readonly zip: ZipFile,
    private readonly entries: Map<string, Entry>,
  ) {}

  static async open(bytes: Buffer): Promise<Package> {
    const zip = await yauzl.fromBufferPromise(bytes, { decodeStrings: false });
    const entries = new Map<string, Entry>();
    for await (const entry of zip.eachEntry()) entries.set(String(entry.fileName), entry);
    return new Package(zip, entries);
  }

  get names(): string[] {
    return [...this.entries.keys()].filter((name) => !name.endsWith('/'));
  }

  /** Undefined for a part that is missing or too large. */
  async read(name: string): Promise<Buffer | undefined> {
    const entry = this.entries.get(name);
    return entry && entry.uncompressedSize <= MOST_PART_BYTES
      ? buffer(await this.zip.openReadStreamPromise(entry))
      : undefined;
  }
}
