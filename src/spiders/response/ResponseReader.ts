import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import type { HeaderPairs } from '../../api/records.js';
import { decodeBody } from '../../model/body/contentCoding.js';
import { isUntypedStyleSheet, mimeOf, sniffMime } from '../../model/body/mediaTypes.js';
import { discardPayload } from '../../model/body/payload.js';
import type { FetchRequest, FetchResponse, FetchResult, Payload } from '../../model/fetching.js';
import { hasHeader } from '../../model/headers.js';
import { because } from '../../model/reasons.js';
import { keyOf } from '../../model/requests.js';
import { whole } from '../../model/threads/packed.js';
import { FetchError, faultOf } from '../faults.js';
import type { SpiderSetup } from '../protocol.js';
import { COUNT, type Plan, planFor } from './plan.js';
import { pairsOf, readHeaders } from './responseHeaders.js';
import { Spool } from './Spool.js';

const SNIFFED_BYTES = 1024;
const MOST_SNIFFED_DECODED = 2 << 20;
/** A body that goes on for longer may be a live stream, which has no size. */
const MOST_COUNTING_MS = 15_000;

function asksForRange({ site, headers }: FetchRequest): boolean {
  return hasHeader({ ...site.secretHeaders, ...headers }, 'range');
}

function partial(range: string): FetchError {
  return new FetchError('protocol', because('partialBody', range), true);
}

/** Watches one request. */
export interface Observer {
  /** Called just before the request is written, which may be long after a connection was asked for. */
  maySend(): boolean;
  /** Called as soon as the headers are in. */
  head(response: FetchResponse): void;
}

/**
 * Turns a response, from the network or from a local file, into a result, and settles once.
 * `head` and `data` return whether more is wanted; after a false, nothing else is to be called.
 */
export class ResponseReader {
  /** What may be stored of the request's headers. */
  requestHeaders: HeaderPairs = [];
  readonly #startedAt = performance.now();
  #sentAt = this.#startedAt;
  // biome-ignore format: a key that came only with the first error would have V8 compile all readers of a response again
  readonly #response = whole<FetchResponse>({ status: 0, mime: null, headers: {}, size: null, latencyMs: 0, timeMs: 0,
    setCookies: undefined, checksum: undefined, payload: undefined, tooLargeToParse: undefined, kept: undefined });
  #statusText = '';
  #rawHeaders: string[] = [];
  /** Undefined until the media type is known. */
  #plan: Plan | undefined;
  #unsniffed: Buffer | undefined;
  #spool: Spool | undefined;
  #length = 0;
  #checksum = 0;
  /** The length that a 206 must have if it claims to be whole. */
  #rangeLength = 0;
  #settle!: (result: FetchResult) => void;
  readonly result = new Promise<FetchResult>((resolve) => {
    this.#settle = resolve;
  });

  constructor(
    readonly request: FetchRequest,
    private readonly setup: SpiderSetup,
    private readonly observer: Observer | undefined,
  ) {}

  /** Whether the body is read only to be thrown away. */
  get draining(): boolean {
    return this.#plan?.dispensable === true && !this.#plan.keep;
  }

  /** Whether the response's headers are stored as they were spelled. */
  get keepsHeaders(): boolean {
    return this.setup.bodiesDir !== null;
  }

  /** Whether a page's script has asked for server-sent events. */
  get isEventStream(): boolean {
    return this.request.read === 'any' && this.#response.mime === 'text/event-stream';
  }

  /** Whether less has come than the Content-Length announced. */
  get incomplete(): boolean {
    return this.#length + (this.#plan ? 0 : (this.#unsniffed?.length ?? 0)) < (this.#response.size ?? 0);
  }

  /** Returns whether the request may go. Latency counts from here, so that connecting does not look like a slow server. */
  sending(): boolean {
    this.#sentAt = performance.now();
    return this.observer?.maySend() !== false || this.fail(new FetchError('unsent', because('unsent')));
  }

  head(status: number, statusText: string, rawHeaders: string[]): boolean {
    const response = this.#response;
    response.status = status;
    response.latencyMs = performance.now() - this.#sentAt;
    this.#statusText = statusText;
    this.#rawHeaders = rawHeaders;
    readHeaders(response, rawHeaders, this.request.read === 'any' ? 'all' : this.setup.headers);
    response.mime = mimeOf(response.headers['content-type']);
    if (status < 300 && isUntypedStyleSheet(this.request.url, response.mime)) response.mime = 'text/css';
    const length = status === 204 ? 0 : Number(response.headers['content-length']);
    response.size = status !== 304 && Number.isSafeInteger(length) ? length : null;
    this.observer?.head(response);
    const { read } = this.request;
    if (status === 206 && read !== 'none' && !asksForRange(this.request)) {
      const range = response.headers['content-range'] ?? 'none';
      const [, last, total] = /^bytes[ =]0-(\d+)\/(\d+)$/i.exec(range) ?? [];
      if (+last + 1 !== +total || (response.size ?? +total) !== +total) return this.fail(partial(range));
      this.#rangeLength = +total;
    }
    const sniffs = response.mime === null && status < 300 && read !== 'none' && read !== 'robots';
    return sniffs || this.#begin();
  }

  /** Keeps no reference to `chunk`. */
  data(chunk: Buffer): boolean {
    if (this.#plan) return this.#take(this.#plan, chunk);
    this.#unsniffed = Buffer.concat(this.#unsniffed ? [this.#unsniffed, chunk] : [chunk]);
    return this.#unsniffed.length < SNIFFED_BYTES || this.#sniff();
  }

  end(): void {
    if (!this.#plan && !this.#sniff()) return;
    const response = this.#response;
    const { keep, payload, dispensable } = this.#plan as Plan;
    response.size = this.#length;
    try {
      if (payload !== 'cut' && this.#length < this.#rangeLength) throw partial(response.headers['content-range']);
      const body = keep ? this.#keep() : this.#spool?.take();
      if (payload === 'no') discardPayload(body);
      else response.payload = body;
      if (!dispensable) response.checksum = this.#checksum;
      this.#complete();
    } catch (error) {
      this.fail(error);
    }
  }

  fail(error: unknown): false {
    this.#spool?.discard();
    const fault = faultOf(error, performance.now() - this.#startedAt);
    if (this.#plan?.dispensable && fault.cause !== 'disk') return this.#complete();
    this.#settle(fault);
    return false;
  }

  #sniff(): boolean {
    const start = this.#unsniffed ?? Buffer.alloc(0);
    try {
      const encoding = this.#response.headers['content-encoding'];
      this.#response.mime = sniffMime(decodeBody(start.subarray(0, SNIFFED_BYTES), encoding, MOST_SNIFFED_DECODED));
    } catch {
      // A body that cannot be decoded has no type.
    }
    return this.#begin() && this.data(start);
  }

  #begin(): boolean {
    const { size } = this.#response;
    const plan = planFor(this.request, this.#response, this.setup);
    this.#plan = plan;
    if (size !== null && plan.payload !== 'cut' && !this.#allows(size)) return false;
    if (plan.keep || plan.payload !== 'no')
      this.#spool = new Spool(this.setup.tempDir, plan.payload === 'cut' ? null : size);
    return true;
  }

  #take(plan: Plan, chunk: Buffer): boolean {
    const isCut = plan.payload === 'cut' && this.#length + chunk.length > plan.mostBytes;
    const bytes = isCut ? chunk.subarray(0, plan.mostBytes - this.#length) : chunk;
    this.#length += bytes.length;
    if (plan.payload !== 'cut' && !this.#allows(this.#length)) return false;
    // zlib would take an empty buffer for a request to start again.
    if (bytes.length > 0) this.#checksum = crc32(bytes, this.#checksum);
    try {
      this.#spool?.write(bytes);
    } catch (error) {
      return this.fail(error);
    }
    if (isCut) this.end();
    return !isCut;
  }

  /** Checks a body of at least `size` bytes against the limits, and returns whether to read on. */
  #allows(size: number): boolean {
    const plan = this.#plan as Plan;
    const { maxDownloadBytes } = this.request.site;
    if (size > maxDownloadBytes && (plan.keep || plan.payload === 'wanted')) {
      return this.fail(new FetchError('size', because('downloadLimit', maxDownloadBytes)));
    }
    if (plan === COUNT && performance.now() - this.#startedAt > MOST_COUNTING_MS) return this.#complete();
    if (size <= Math.min(plan.mostBytes, maxDownloadBytes)) return true;
    if (plan.payload === 'wanted') this.#response.tooLargeToParse = true;
    if (plan.keep) {
      plan.payload = 'no';
      return true;
    }
    this.#spool?.discard();
    if (this.#response.size !== null || plan === COUNT) return this.#complete();
    this.#spool = undefined;
    this.#plan = COUNT;
    return true;
  }

  #keep(): Payload {
    const name = createHash('sha256').update(keyOf(this.request.url, this.request)).digest('hex');
    const file = `${name.slice(0, 2)}/${name.slice(2, 24)}-${this.#length}-${this.#checksum.toString(16)}`;
    const payload = (this.#spool as Spool).keep(join(this.setup.bodiesDir as string, file));
    this.#response.kept = {
      file,
      statusText: this.#statusText,
      requestHeaders: [['Host', new URL(this.request.url).host], ...this.requestHeaders],
      responseHeaders: pairsOf(this.#rawHeaders),
    };
    return payload;
  }

  #complete(): false {
    this.#response.timeMs = performance.now() - this.#startedAt;
    this.#settle(this.#response);
    return false;
  }
}
