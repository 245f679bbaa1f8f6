// The core's reasons. A feature words its own, under codes that begin with its name.
import { createRequire } from 'node:module';
import { type Because, type Reason, reasonFrom, type Wording } from './Reason.js';

export const PAGE_LIMIT_KEY = 'jspider.limit.pages';

function statusWords(status: number): string {
  const { STATUS_CODES }: typeof import('node:http') = createRequire(import.meta.url)('node:http');
  return `HTTP ${status} ${STATUS_CODES[status] ?? ''}`.trimEnd();
}

export const CORE_WORDING = {
  /** Words from outside: a rule's, a plugin's or the system's. */
  text: (text: string) => text,

  // Scope. The summary groups by reason, so none of these names a single URL.
  scheme: () => 'not an http or https URL',
  otherSite: () => 'on another site, which is not crawled',
  unhandledSite: () => 'site.handle is false for this site',
  localFromWeb: () => 'a local file, to which only the web links',
  nofollowPages: () => 'linked only from pages that say nofollow',
  nofollowLinks: () => 'linked only with nofollow',
  urlLimit: (most: number) => `URL longer than ${most} characters (site.url.max)`,
  redirectLimit: (most: number) => `more than ${most} redirects (site.redirects.max)`,
  depthLimit: (most: number) => `more than ${most} links from the base URL (site.depth.max)`,
  repeatLimit: (most: number) => `trap: a path segment repeats more than ${most} times (site.traps.repeats)`,
  queryLimit: (most: number, prefix: string) =>
    `trap: more than ${most} query variants of ${prefix} (site.traps.queries)`,
  pageLimit: (most: number) => `more than ${most} pages (${PAGE_LIMIT_KEY})`,
  timeLimit: () => 'the crawl stopped at jspider.limit.time',
  waits: () => 'it waits until other kinds of page have been fetched',
  unlinked: () => 'nothing links to it any more',
  unlisted: () => 'it is no longer listed',

  // robots.txt
  robots: () => 'forbidden by robots.txt',
  robotsRule: (rule: string) => `robots.txt forbids it (${rule})`,
  robotsDelay: (seconds: number) => `robots.txt asks for ${seconds} s between requests, which is over site.wait.max`,
  robotsFailed: (why: string) => `robots.txt could not be fetched, which forbids the site: ${why}`,

  // Connections
  noHost: (host: string, code: string) => `no such host: ${host} (${code})`,
  dnsFailed: (host: string, code: string) => `the DNS lookup of ${host} failed (${code})`,
  privateAddress: (host: string) =>
    `${host} is a private address, and the base URL is public (jspider.privateAddresses.allow)`,
  refused: (error: string) => `connection refused (${error})`,
  connectTimeout: () => 'timed out: no connection (site.timeout)',
  socketTimeout: (error: string) => `the connection timed out (${error})`,
  connectionFailed: (error: string) => `the connection failed: ${error}`,
  untrusted: (error: string) => `the certificate is not trusted: ${error} (see site.tls.ca and site.tls.verify)`,
  tlsFailed: (error: string) => `TLS failed: ${error}`,
  badCa: (error: string) => `site.tls.ca cannot be used: ${error}`,
  badProxy: (name: string) => `${name} is no http or https URL: correct it, or set jspider.proxy.use=false`,
  proxyUnreachable: (host: string, why: string) => `the proxy ${host} cannot be reached: ${why}`,
  proxyRefused: (host: string, status: number) =>
    `the proxy ${host} ${status === 407 ? 'wants a valid user and password' : 'refused to connect'} (HTTP ${status})`,
  badRequest: (error: string) => `the request cannot be sent: ${error}`,
  unsent: () => 'the site has asked for a pause',
  abandoned: () => 'its page no longer waits for it',
  outage: () => 'not asked for, since the site had stopped answering',
  spiderCrash: (times: number, error: string) => `fetching it killed a spider${times > 1 ? ' twice' : ''}: ${error}`,
  linkOutOfFolder: (path: string) => `${path} is a symbolic link that leads out of the folder`,
  unreadableFile: (path: string, error: string) => `${path} cannot be read: ${error}`,
  diskFailed: (error: string) => `A download could not be written: ${error}`,

  // Responses
  status: statusWords,
  longWait: (site: string, mostMs: number) => `${site} asks for a longer wait than ${mostMs} ms (site.wait.max)`,
  retryAfter: (status: number, seconds: number, why: string) =>
    `HTTP ${status} with a Retry-After of ${seconds} s: ${why}`,
  redirectLoop: () => 'redirect loop',
  badRedirect: (location: string) => `redirect to a malformed URL: ${location}`,
  badResponse: (error: string) => `the answer is not valid HTTP: ${error}`,
  largeHeaders: () => 'the response has more than 64 KiB of headers',
  partialBody: (range: string) => `HTTP 206: a part came, though the whole was asked for (Content-Range: ${range})`,
  shortBody: () => 'the connection closed before the end of the body (Content-Length)',
  idleTimeout: (ms: number) => `timed out: no data for ${ms} ms (site.timeout)`,
  tooSlow: (kilobytes: number) => `timed out: slower than ${kilobytes} KB a second (site.deadline)`,
  deadline: (ms: number) => `timed out: not done after ${ms} ms (site.deadline)`,
  downloadLimit: (most: number) => `larger than ${most} bytes (site.download.max)`,

  // Parsing
  noSitemap: () => 'it is no sitemap',
  parseLimit: (most: number) => `larger than ${most} bytes (site.parse.max)`,
  thinkerCrash: (error: string) => `reading it killed a thinker twice: ${error}`,

  // The account of a run
  nextPage: (why: string) => `a next page is ${why}`,
  baseFailedToo: (why: string) => `${why}, and in the end the base URL failed too`,
  others: (cause: string) => `other reasons of the cause "${cause}"`,
} satisfies Wording;

export const because: Because<typeof CORE_WORDING> = reasonFrom;

/** `features` words the codes that are not the core's. A code that nothing words is shown as it is. */
export function wordsOf([code, ...args]: Reason, features: Wording = {}): string {
  const values = args.map((value) => (typeof value === 'object' ? wordsOf(value, features) : value));
  const words = (CORE_WORDING as Wording)[code] ?? features[code];
  return words ? words(...(values as never[])) : [code, ...values].join(' ');
}
