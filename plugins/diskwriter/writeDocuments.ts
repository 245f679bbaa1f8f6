import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { Addresses } from './Addresses.js';
import { type Manifest, parseManifest } from './manifest.js';
import { replaceWithBytes } from './replaceFile.js';
import { rewrite } from './rewrite.js';

export interface DocumentJob {
  url: string;
  mime: string;
  contentType: string | undefined;
  /** The body, or the file that holds it. */
  source: Uint8Array | string;
  /** Already claimed. */
  path: string;
}

export interface DocumentBatch {
  /** Tells one manifest from the next. */
  id: string;
  /** In shared memory, so that sending it with each batch costs nothing. Null when links stay as they are. */
  manifest: Uint8Array | null;
  jobs: DocumentJob[];
}

export interface BatchResult {
  written: number;
  problems: string[];
}

let parsed: { id: string; manifest: Manifest; addresses?: Addresses } | undefined;

function addressesFor(url: string, id: string, bytes: Uint8Array): Addresses {
  if (parsed?.id !== id) parsed = { id, manifest: parseManifest(Buffer.from(bytes)) };
  const folder = posix.dirname(parsed.manifest.get(url) as string);
  if (parsed.addresses?.folder !== folder) parsed.addresses = new Addresses(folder, parsed.manifest);
  return parsed.addresses;
}

/** Runs on a thinker. */
export async function writeDocuments({ id, manifest, jobs }: DocumentBatch): Promise<BatchResult> {
  const result: BatchResult = { written: 0, problems: [] };
  for (const { url, mime, contentType, source, path } of jobs) {
    try {
      const body = typeof source === 'string' ? readFileSync(source) : Buffer.from(source);
      const bytes = manifest ? rewrite({ url, body, mime, contentType }, addressesFor(url, id, manifest)) : body;
      if (await replaceWithBytes(path, bytes)) result.written++;
    } catch (error) {
      result.problems.push(`${url}: ${(error as Error).message}`);
    }
  }
  return result;
}
