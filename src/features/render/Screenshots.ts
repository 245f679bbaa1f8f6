import { createHash } from 'node:crypto';
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { basename, join, relative } from 'node:path';
import type { FeatureHost } from '../../engine/Feature.js';
import type { RecordLines } from '../../model/RecordBuffer.js';

const CAPTURES = 'captures';

/** Keeps each page's screenshot beside the store, for the plugins that have `screenshots`. */
export class Screenshots {
  readonly #folder: string;

  constructor(private readonly host: Pick<FeatureHost, 'output' | 'crawl'>) {
    this.#folder = join(host.output.bodiesDir, CAPTURES);
  }

  async keep(url: string, png: Uint8Array): Promise<RecordLines> {
    const path = join(this.#folder, `${createHash('sha256').update(png).digest('hex')}.png`);
    await mkdir(this.#folder, { recursive: true });
    await writeFile(path, png);
    return [CAPTURES, JSON.stringify({ url, file: relative(this.host.output.path, path) })];
  }

  async removeUnused(): Promise<void> {
    const unused = new Set(await readdir(this.#folder).catch(() => []));
    if (unused.size === 0) return;
    for await (const { file } of this.host.crawl.records<{ file: string }>(CAPTURES, { duplicates: true }))
      unused.delete(basename(file));
    for (const name of unused) await rm(join(this.#folder, name), { force: true });
  }
}
