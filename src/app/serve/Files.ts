import { randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { readdir, readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';

/** The owner of the files that belong to no job. */
export const OF_SCRAPES = 'scrapes';

const ID = '[0-9a-f-]{36}';
const PLACE = new RegExp(`^(${ID}|${OF_SCRAPES})/${ID}\\.(png|jpeg|pdf)$`);

/** The bytes of all files below a folder. */
export async function bytesBelow(folder: string): Promise<number> {
  let bytes = 0;
  for (const name of await readdir(folder, { recursive: true }).catch(() => [])) {
    bytes += (await stat(join(folder, name)).catch(() => undefined))?.size ?? 0;
  }
  return bytes;
}

/** Screenshots and printed pages, which clients fetch by a name that cannot be guessed. A job's go with its folder. */
export class Files {
  /** Of the files that belong to no job. */
  bytes = 0;

  constructor(private readonly outDir: string) {}

  /** `origin` is the server's own, as the caller knows it. */
  keep(dataUrl: string, owner: string, origin: string): string {
    const name = `${randomUUID()}.${/\/(\w+);/.exec(dataUrl)?.[1]}`;
    const bytes = Buffer.from(dataUrl.slice(dataUrl.indexOf(',') + 1), 'base64');
    mkdirSync(this.#folderOf(owner), { recursive: true, mode: 0o700 });
    writeFileSync(join(this.#folderOf(owner), name), bytes);
    if (owner === OF_SCRAPES) this.bytes += bytes.length;
    return `${origin}/v2/files/${owner}/${name}`;
  }

  async read(owner: string, name: string): Promise<{ bytes: Buffer; type: string } | undefined> {
    const [, , extension] = PLACE.exec(`${owner}/${name}`) ?? [];
    const bytes = extension && (await readFile(join(this.#folderOf(owner), name)).catch(() => undefined));
    return bytes ? { bytes, type: extension === 'pdf' ? 'application/pdf' : `image/${extension}` } : undefined;
  }

  async removeOlder(time: number): Promise<void> {
    const folder = this.#folderOf(OF_SCRAPES);
    let bytes = 0;
    for (const name of await readdir(folder).catch(() => [])) {
      const { mtimeMs, size } = await stat(join(folder, name));
      if (mtimeMs < time) await rm(join(folder, name));
      else bytes += size;
    }
    this.bytes = bytes;
  }

  #folderOf(owner: string): string {
    return owner === OF_SCRAPES ? join(this.outDir, '.files') : join(this.outDir, owner, '.files');
  }
}
