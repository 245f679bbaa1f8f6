import { existsSync, readFileSync } from 'node:fs';

export const MANIFEST = 'manifest.json';
/** Stands in the mirror's folder as long as its files are drafts. */
export const UNFINISHED = 'UNFINISHED.txt';

/** From URL to file, relative to the mirror's folder. Several URLs can lead to one file. */
export type Manifest = Map<string, string>;

/** Throws a SyntaxError or TypeError for anything but a JSON object of texts. */
function parseManifest(bytes: Uint8Array): Manifest {
  const entries = Object.entries<string>(JSON.parse(new TextDecoder().decode(bytes)));
  if (entries.some(([, file]) => typeof file !== 'string')) throw new TypeError('it maps a URL to no file name');
  return new Map(entries);
}

export function readManifest(path: string): Manifest {
  try {
    return existsSync(path) ? parseManifest(readFileSync(path)) : new Map();
  } catch (error) {
    throw new Error(`${path} cannot be read (${(error as Error).message}). Remove it, and it is written anew.`);
  }
}

export function formatManifest(manifest: Manifest): Buffer {
  const sorted = [...manifest].sort(([a], [b]) => (a < b ? -1 : 1));
  return Buffer.from(`${JSON.stringify(Object.fromEntries(sorted), null, 2)}\n`);
}
