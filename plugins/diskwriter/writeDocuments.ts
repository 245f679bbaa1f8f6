import { readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, posix } from 'node:path';
import { Addresses } from './Addresses.js';
import { type Manifest, parseManifest } from './manifest.js';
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

/** Answers whether the file had to change. */
function replace(path: string, bytes: Buffer): boolean {
  if (statSync(path, { throwIfNoEntry: false })?.size === bytes.length && readFileSync(path).equals(bytes))
    return false;
  // No URL gets a name with a leading dot. What a killed process leaves here, the next one takes over.
  const temporary = join(dirname(path), `.${basename(path)}.part`);
  try {
    writeFileSync(temporary, bytes);
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
  return true;
}

/** Runs on a thinker. */
export function writeDocuments({ id, manifest, jobs }: DocumentBatch): BatchResult {
  const result: BatchResult = { written: 0, problems: [] };
  for (const { url, mime, contentType, source, path } of jobs) {
    try {
      const body = typeof source === 'string' ? readFileSync(source) : Buffer.from(source);
      const bytes = manifest ? rewrite({ url, body, mime, contentType }, addressesFor(url, id, manifest)) : body;
      if (replace(path, bytes)) result.written++;
    } catch (error) {
      result.problems.push(`${url}: ${(error as Error).message}`);
    }
  }
  return result;
}
