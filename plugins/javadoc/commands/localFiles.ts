// A browser follows no link from a served page to a local file, so a local Javadoc is served beside the search.
import { readFile, realpath } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { lookup } from 'mrmime';
import yauzl from 'yauzl';
import { isArchive } from './loadIndexes.js';

const WEB_FILE = /\.(?:html|css|js|png|gif|jpe?g|svg|woff2?|ttf)$/i;
const MOST_ENTRY_BYTES = 64 * 2 ** 20;

async function fromFolder(folder: string, path: string): Promise<Buffer | undefined> {
  const [root, file] = await Promise.all([realpath(folder), realpath(join(folder, path))]);
  return file.startsWith(join(root, sep)) ? readFile(file) : undefined;
}

async function fromArchive(archive: string, path: string): Promise<Buffer | undefined> {
  const zip = await yauzl.openPromise(archive, { decodeStrings: false });
  for await (const entry of zip.eachEntry()) {
    if (entry.fileNameRaw.toString() !== path || entry.uncompressedSize > MOST_ENTRY_BYTES) continue;
    return await buffer(await zip.openReadStreamPromise(entry));
  }
  return undefined;
}

/** A page, style sheet, script, image, font or `doc-files` entry of the Javadoc in the folder or jar `root`, and never another file. */
export async function localFile(root: string, path: string): Promise<{ type: string; body: Buffer } | undefined> {
  const isAttached = /(?:^|\/)doc-files\//.test(path);
  const type = lookup(path) ?? 'text/plain; charset=utf-8';
  if (!(isAttached || WEB_FILE.test(path)) || /(?:^|[/\\])\.|\0/.test(path)) return undefined;
  try {
    const body = await (isArchive(root) ? fromArchive : fromFolder)(root, path);
    return body && { type, body };
  } catch (error) {
    if (['ENOENT', 'ENOTDIR', 'EISDIR', 'ENAMETOOLONG'].includes((error as NodeJS.ErrnoException).code ?? ''))
      return undefined;
    throw error;
  }
}
