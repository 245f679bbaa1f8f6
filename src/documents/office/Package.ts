import { buffer } from 'node:stream/consumers';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { ZipFile as NewZipFile } from 'yazl';

const MOST_PART_BYTES = 64 * 2 ** 20;
const MOST_COPIED_BYTES = 128 * 2 ** 20;

/** The ZIP file that an Office or EPUB document is. */
export class Package {
  readonly #changed = new Map<string, string>();
  #bytesRead = 0;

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

  has(name: string): boolean {
    return this.entries.has(name);
  }

  /** Undefined for a part that is missing or too large. */
  async read(name: string): Promise<Buffer | undefined> {
    const entry = this.entries.get(name);
    return entry && entry.uncompressedSize <= MOST_PART_BYTES
      ? buffer(await this.zip.openReadStreamPromise(entry))
      : undefined;
  }

  /** With its changes. Empty for a part that is missing, or once too much has been read. */
  async text(name: string): Promise<string> {
    const changed = this.#changed.get(name);
    if (changed !== undefined) return changed;
    this.#bytesRead += this.entries.get(name)?.uncompressedSize ?? 0;
    return this.#bytesRead > 2 * MOST_COPIED_BYTES ? '' : ((await this.read(name))?.toString() ?? '');
  }

  change(name: string, text: string): void {
    if (text !== '') this.#changed.set(name, text);
  }

  /** Undefined if nothing is changed, or if it is too large. Pictures are left empty: only their descriptions are read. */
  async changedFile(): Promise<Buffer | undefined> {
    if (this.#changed.size === 0) return undefined;
    const zip = new NewZipFile();
    let bytes = 0;
    for (const name of this.names) {
      const text = name.includes('/media/') ? '' : this.#changed.get(name);
      const content = text === undefined ? await this.read(name) : Buffer.from(text);
      bytes += content?.length ?? 0;
      if (!content || bytes > MOST_COPIED_BYTES) return undefined;
      zip.addBuffer(content, name, { compress: false });
    }
    zip.end();
    return buffer(zip.outputStream);
  }
}
