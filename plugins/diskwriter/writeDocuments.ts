import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { linkPlaces } from '../../src/index.js';
import { Addresses, topOf } from './Addresses.js';
import { withEncoding } from './charset.js';
import { replaceWithBytes } from './replaceFile.js';
import { rewrite } from './rewrite.js';
import { type SharedLog, targetsIn } from './TargetLog.js';

export interface DocumentJob {
  url: string;
  mime: string;
  contentType: string | undefined;
  /** The encoding in which the crawl read the document. A style sheet may have taken it from its page. */
  encoding: string | undefined;
  /** The body, or the file that holds it. */
  source: Uint8Array | string;
  /** The file to write, as the manifest names it. */
  file: string;
  /** Its path, which is already claimed. */
  path: string;
}

export interface DocumentBatch {
  /** Null when links stay as they are. */
  targets: SharedLog | null;
  strippedParams: readonly string[];
  /** The encodings of the mirror's pages, once those are written. */
  pageEncodings: string[];
  jobs: DocumentJob[];
}

export interface DocumentResult {
  problem?: string;
  /** Whether the file had to change. */
  isWritten?: boolean;
  /** Of a rewritten document: the keys of the URLs whose targets it rests on, and its encoding. */
  keys?: Int32Array;
  encoding?: string;
}

async function writeDocument(job: DocumentJob, batch: DocumentBatch): Promise<DocumentResult> {
  const { url, mime, contentType, encoding, source, file, path } = job;
  const { targets, strippedParams, pageEncodings } = batch;
  const body = typeof source === 'string' ? readFileSync(source) : Buffer.from(source);
  if (!targets) return { isWritten: await replaceWithBytes(path, body) };
  const document = { url, body, mime, contentType, referrerEncoding: encoding, strippedParams };
  const places = linkPlaces(document);
  const addresses = new Addresses(topOf(url), posix.dirname(file), targetsIn(targets));
  const bytes = withEncoding(rewrite(document, places, addresses), document, places, pageEncodings);
  return { isWritten: await replaceWithBytes(path, bytes), keys: addresses.keys(), encoding: places.encoding };
}

/** Runs on a thinker. */
export async function writeDocuments(batch: DocumentBatch): Promise<DocumentResult[]> {
  const results: DocumentResult[] = [];
  for (const job of batch.jobs) {
    results.push(await writeDocument(job, batch).catch((error: Error) => ({ problem: error.message })));
  }
  return results;
}
