import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { deserialize } from 'node:v8';
import { Addresses, type Targets } from './Addresses.js';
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
  /** Tells one run's targets from the next. */
  id: string;
  /** Serialized in shared memory, so that sending them with each batch costs nothing. Null when links stay as they are. */
  targets: Uint8Array | null;
  jobs: DocumentJob[];
}

export interface BatchResult {
  written: number;
  problems: string[];
}

let parsed: { id: string; targets: Targets; addresses?: Addresses } | undefined;

function addressesFor(url: string, id: string, bytes: Uint8Array): Addresses {
  if (parsed?.id !== id) parsed = { id, targets: deserialize(Buffer.from(bytes)) };
  const folder = posix.dirname(parsed.targets.manifest.get(url) as string);
  if (parsed.addresses?.folder !== folder) parsed.addresses = new Addresses(folder, parsed.targets);
  return parsed.addresses;
}

/** Runs on a thinker. */
export async function writeDocuments({ id, targets, jobs }: DocumentBatch): Promise<BatchResult> {
  const result: BatchResult = { written: 0, problems: [] };
  for (const { url, mime, contentType, source, path } of jobs) {
    try {
      const body = typeof source === 'string' ? readFileSync(source) : Buffer.from(source);
      const bytes = targets ? rewrite({ url, body, mime, contentType }, addressesFor(url, id, targets)) : body;
      if (await replaceWithBytes(path, bytes)) result.written++;
    } catch (error) {
      result.problems.push(`${url}: ${(error as Error).message}`);
    }
  }
  return result;
}
