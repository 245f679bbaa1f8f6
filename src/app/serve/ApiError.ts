import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { ConfigError, messageOf } from '../../api/errors.js';
import { PageError } from '../../api/get.js';
import type { Cause } from '../../api/records.js';

/** A request that fails, with the status and the code of its answer. */
export class ApiError extends Error {
  constructor(
    readonly status: ContentfulStatusCode,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

/** No 502 is among them: clients send the request again at once after that. */
const BY_CAUSE: Partial<Record<Cause, [ContentfulStatusCode, string]>> = {
  private: [403, 'PRIVATE_ADDRESS'],
  robots: [403, 'CRAWL_DENIAL'],
  timeout: [408, 'SCRAPE_TIMEOUT'],
  parse: [422, 'SCRAPE_UNREADABLE'],
  size: [422, 'SCRAPE_TOO_LARGE'],
  dns: [500, 'SCRAPE_DNS_RESOLUTION_ERROR'],
  tls: [500, 'SCRAPE_SSL_ERROR'],
};

export function answerFor(cause: Cause | null): [status: ContentfulStatusCode, code: string] {
  return (cause && BY_CAUSE[cause]) ?? [500, 'SCRAPE_SITE_ERROR'];
}

export function badRequest(message: string): ApiError {
  return new ApiError(400, 'BAD_REQUEST', message);
}

export function tooMany(message: string): ApiError {
  return new ApiError(429, 'LIMIT_REACHED', message);
}

/** The options of a request, by the keys that they stand for. */
const OPTIONS: [key: RegExp, option: string][] = [
  [/plugin\.formats\.select/, 'includeTags'],
  [/plugin\.formats\.omit/, 'excludeTags'],
  [/jspider\.rules\.spider\.\d+\.config\.(in|ex)clude\.\d+/, '$1cludePaths'],
  [/site\.header\./, 'headers.'],
];

function inCallersWords(message: string): string {
  return OPTIONS.reduce((text, [key, option]) => text.replace(key, option), message.replace(/^-D: /, ''));
}

export function apiErrorOf(error: unknown): ApiError {
  if (error instanceof ApiError) return error;
  if (error instanceof ConfigError) return badRequest(inCallersWords(error.message));
  if (error instanceof PageError) return new ApiError(...answerFor(error.cause), error.message);
  return new ApiError(500, 'UNKNOWN_ERROR', messageOf(error));
}
