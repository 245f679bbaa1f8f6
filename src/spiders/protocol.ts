import type { MessagePort } from 'node:worker_threads';
import type { Settings } from '../config/settings.js';
import type { FetchFault, FetchRequest, FetchResponse, Mount } from '../model/fetching.js';
import type { Packed } from '../model/threads/packed.js';
import { packHeaders, packPayload, unpackHeaders, unpackPayload, whole } from '../model/threads/packed.js';
import type { RobotsRules } from './robots/robotsRules.js';

/** What all fetches of one crawl share. */
export interface SpiderSetup {
  mount: Mount | null;
  proxy: Settings['proxy'];
  /** Refuses to connect to loopback, private and link-local addresses. */
  publicOnly: boolean;
  /** The media types whose bodies a thinker wants, such as `text/html`, `image/*`. */
  wantedTypes: string[];
  /** Those that are read of a URL that is only checked. */
  checkedTypes: string[];
  /** The response headers to keep, beside the ones that the engine reads. */
  headers: 'all' | string[];
  /** Where each body is kept as sent; null when no plugin wants them. */
  bodiesDir: string | null;
  /** An existing folder on the same disk, for files that are being written and bodies too large for memory. */
  tempDir: string;
  /** Whether the body of an error page comes back too. */
  readsErrors?: boolean;
  /** For a process that makes so few requests that loading undici would take longer than its connections save. */
  isBrief?: boolean;
}

/** Requests that a spider may send to one site, in this order, without asking the main thread. */
export interface RequestBatch<Sent = BatchedRequest> {
  site: string;
  /** How many requests may be under way at once. The limit also holds for what is left of the site's earlier batches. */
  atOnce: number;
  requests: Sent[];
}

export type BatchedRequest = FetchRequest & { id: number };

/** A message to a spider. */
export type SpiderCommand =
  /** `lastSeen` is the number of the last `SpiderMessage` that the main thread had when it sent these batches. */
  | { batches: RequestBatch<Packed>[]; lastSeen: number }
  /** The site whose unstarted requests are to be cancelled. */
  | { cancel: string };

export interface SpiderResponse extends FetchResponse {
  robots?: RobotsRules;
}

export type SpiderResult = SpiderResponse | FetchFault;

/** A message from a spider. */
export interface SpiderMessage {
  number: number;
  cookies: [url: string, setCookies: string[]][];
  ids: number[];
  results: (Packed | FetchFault)[];
}

export interface SpiderTask {
  setup: SpiderSetup;
  port: MessagePort;
}

// biome-ignore format: the two lists are to be compared by eye
export function packFetch(id: number, request: FetchRequest): Packed {
  return [id, request.url, request.method, request.site, request.read, request.referrer, request.cookie, request.etag,
    request.lastModified, request.body, request.headers, request.digest, request.progress, request.isRetry,
    request.withheld];
}

// biome-ignore format: as above
export function unpackFetch(values: Packed): BatchedRequest {
  return whole<BatchedRequest>({ id: values[0], url: values[1], method: values[2], site: values[3], read: values[4],
    referrer: values[5], cookie: values[6], etag: values[7], lastModified: values[8], body: values[9],
    headers: values[10], digest: values[11], progress: values[12], isRetry: values[13], withheld: values[14] });
}

// biome-ignore format: as above
export function packResponse(response: SpiderResponse): Packed {
  return [response.status, response.mime, packHeaders(response.headers), response.setCookies, response.size,
    response.checksum, response.latencyMs, response.timeMs, packPayload(response.payload), response.tooLargeToParse,
    response.kept, response.robots];
}

// biome-ignore format: as above
export function unpackResponse(values: Packed): SpiderResponse {
  return whole<SpiderResponse>({ status: values[0], mime: values[1], headers: unpackHeaders(values[2]),
    setCookies: values[3], size: values[4], checksum: values[5], latencyMs: values[6], timeMs: values[7],
    payload: unpackPayload(values[8]), tooLargeToParse: values[9], kept: values[10], robots: values[11] });
}
