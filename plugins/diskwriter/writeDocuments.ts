import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { deserialize } from 'node:v8';
import { linkPlaces } from '../../src/index.js';
import { Addresses, type Targets } from './Addresses.js';
import { withEncoding } from './charset.js';
import { PAGE_TYPES } from './extensions.js';
import { replaceWithBytes } from './replaceFile.js';
import { rewrite } from './rewrite.js';

export interface DocumentJob {
  url: string;
  mime: string;
  contentType: string | undefined;
  /** The encoding in which the crawl read the document. A style sheet may have taken it from its page. */
  encoding: string | undefined;
  /** The body, or the file that holds it. */
  source: Uint8Array | string;
  /** The file to write, which is already claimed. */
  path: string;
}

export interface DocumentBatch {
  /** Tells one run's targets from the next. */
  id: string;
  /**
   * The link targets, serialized in shared memory so that sending them with each batch costs nothing. Null when links
   * stay as they are.
   */
  targets: Uint8Array | null;
  strippedParams: readonly string[];
  /** The encodings of the pages written so far. */
  pageEncodings: string[];
  jobs: DocumentJob[];
}

export interface BatchResult {
  written: number;
  problems: string[];
  pageEncodings: Set<string>;
}

let parsed: { id: string; targets: Targets; addresses?: Addresses } | undefined;

function addressesFor(url: string, id: string, bytes: Uint8Array): Addresses {
  if (parsed?.id !== id) parsed = { id, targets: deserialize(Buffer.from(bytes)) };
  const folder = posix.dirname(parsed.targets.manifest.get(url) as string);
  if (parsed.addresses?.folder !== folder) parsed.addresses = new Addresses(folder, parsed.targets);
  return parsed.addresses;
}

/** Runs on a thinker. */
export async function writeDocuments(batch: DocumentBatch): Promise<BatchResult> {
  const { id, targets, strippedParams, pageEncodings, jobs } = batch;
  const result: BatchResult = { written: 0, problems: [], pageEncodings: new Set() };
  for (const { url, mime, contentType, encoding, source, path } of jobs) {
    try {
      const body = typeof source === 'string' ? readFileSync(source) : Buffer.from(source);
      let bytes: Buffer = body;
      if (targets) {
        const document = { url, body, mime, contentType, referrerEncoding: encoding, strippedParams };
        const places = linkPlaces(document);
        if (PAGE_TYPES.includes(mime)) result.pageEncodings.add(places.encoding);
        bytes = withEncoding(
          rewrite(document, places, addressesFor(url, id, targets)),
          document,
          places,
          pageEncodings,
        );
      }
      if (await replaceWithBytes(path, bytes)) result.written++;
    } catch (error) {
      result.problems.push(`${url}: ${(error as Error).message}`);
    }
  }
  return result;
}
