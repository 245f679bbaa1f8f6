import type { FaultCause, HeaderPairs, Method } from '../api/records.js';
import type { Reason } from './Reason.js';
import type { Block } from './threads/sharedMemory.js';

/** A local folder or jar, served at `url`, which ends in a slash. */
export interface Mount {
  path: string;
  url: string;
}

export interface StartingPoint {
  /** Without credentials and fragment. */
  url: string;
  auth: { user: string; password: string } | null;
  mount: Mount | null;
}

/** What all requests to one site share. */
export interface SiteProfile {
  /** Equal for the profiles that may use the same connections, in whatever crawl. */
  id: string;
  userAgent: string;
  /** Credentials and configured headers, which are never stored. They replace default headers of the same name. */
  secretHeaders: Record<string, string>;
  /** Whether the site is exempt from the guard on private addresses. */
  mayBePrivate?: boolean;
  useProxy: boolean;
  useCookies: boolean;
  http2: boolean;
  /** The most requests under way. */
  atOnce: number;
  tls: { caFile: string | null; verify: boolean };
  timeout: number;
  deadline: number | null;
  maxParseBytes: number;
  maxDownloadBytes: number;
}

/** Begins the name under which the checksums of an origin's configured cookies are stored beside the jar. */
export const CONFIGURED_COOKIES = 'configured ';

/** The default of `site.parse.max`, and what the sitemap protocol allows. */
const USUAL_PARSE_BYTES = 32 << 20;
const SITEMAP_BYTES = 50 << 20;

/** A sitemap may be as large as its protocol allows, unless `site.parse.max` has been lowered. */
export function mostSitemapBytes(maxParseBytes: number): number {
  return maxParseBytes < USUAL_PARSE_BYTES ? maxParseBytes : Math.max(maxParseBytes, SITEMAP_BYTES);
}

export interface Request {
  /** A serialised http or https URL with no fragment or credentials. */
  url: string;
  method: Method;
  body?: string;
  /** These headers replace the site's headers of the same name. */
  headers?: Record<string, string>;
}

/** The values of a request's `progress`, which starts at 0. */
export const [SENT, ABANDONED] = [1, 2];

export interface FetchRequest extends Request {
  site: SiteProfile;
  /** Tells the request from others to the same URL. */
  digest?: string;
  /**
   * Which 2xx body comes back: one of the `wanted` or `checked` types; for the `base` URL also a possible sitemap;
   * `none`; or whatever its type, for a `sitemap`, and for `robots`, which is cut short and never kept on disk.
   * A `page` or `any` body outside the crawl comes back with any status, and is never kept either.
   */
  read: 'wanted' | 'checked' | 'base' | 'sitemap' | 'none' | 'robots' | 'page' | 'any';
  /** In shared memory: the spider sets `SENT`, and the caller `ABANDONED`. */
  progress?: Int32Array;
  /** The linking page, from which the Referer is derived as in a browser. */
  referrer?: string | null;
  isRetry?: true;
  /** Which of the site's configured headers an anonymous request goes without. */
  withheld?: 'cookie' | 'credentials';
  cookie?: string;
  etag?: string;
  lastModified?: string;
}

/** A body as sent: in shared memory, in bytes that own their whole ArrayBuffer, or in a file. */
export type Payload = Block | { bytes: Uint8Array } | { file: string; temporary: boolean };

export interface KeptBody {
  /**
   * Relative to `bodiesDir`. The file is named after URL and content, so a changed body never overwrites the last one.
   */
  file: string;
  statusText: string;
  requestHeaders: HeaderPairs;
  responseHeaders: HeaderPairs;
}

export interface FetchResponse {
  status: number;
  /** In lower case and without parameters; null when the server names none and none could be sniffed. */
  mime: string | null;
  /**
   * Lower-case names; repeats are joined with commas. Those of x-robots-tag are joined with \n instead.
   * Holds the headers that the engine reads, and those of `SpiderSetup.headers`.
   * The bytes of location and refresh beyond ASCII are percent-encoded.
   */
  headers: Record<string, string>;
  setCookies?: string[];
  /** Bytes as sent; for a body that was not read to its end, its Content-Length or null. */
  size: number | null;
  /** CRC-32 of the body as sent, where it was read to its end. */
  checksum?: number;
  latencyMs: number;
  timeMs: number;
  payload?: Payload;
  /** The body was wanted, but is over `maxParseBytes`. */
  tooLargeToParse?: true;
  kept?: KeptBody;
}

export interface FetchFault {
  /** `disk` is our own failure to write, and stops the crawl. An `unsent` request was cancelled by its spider. */
  cause: FaultCause | 'disk' | 'unsent' | 'crash';
  /** Holds no secret. */
  reason: Reason;
  retryable: boolean;
  /** The request was sent twice, which uses up a retry. */
  resent?: true;
  timeMs: number;
}

export type FetchResult = FetchResponse | FetchFault;
