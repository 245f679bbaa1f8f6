import type { Cause, Change, ResourceState } from '../api/records.js';
import type { Verdict } from '../api/rule.js';
import type { FeatureData } from './featureData.js';
import type { KeptBody, Mount } from './fetching.js';
import type { Reason } from './Reason.js';
import type { ReferrerPolicy } from './referer.js';
import type { RequestDetails } from './requests.js';

/** A reason that is a string is in the rule's own words. */
export type Decision = [stage: 'spider' | 'parser', rule: string, verdict: Verdict, reason?: Reason | string];

/** What the scope decision allows: nothing, one request, or a request and its links. */
export type Grant = 'none' | 'check' | 'full';

/** The result of one request. */
export interface Result {
  state: ResourceState;
  status: number | null;
  mime: string | null;
  size: number | null;
  redirectTo: string | null;
  reason: Reason | null;
  cause: Cause | null;
}

/** What is stored of an HTML page, to recognise a block page in its place and a duplicate at another URL. */
export interface PageSignature {
  /** A checksum of its title and its first `h1` headings, where it has any. */
  outline?: number;
  links: number;
  /** A password field, or nothing at all. */
  shows?: 'login' | 'blank';
  /** In a crawl that reads pages: the length of its blocks of text, and whether it ends in `</html>`. */
  length?: number;
  closed?: true;
  /** In such a crawl, for a page as short and as unlinked as an error's: a checksum of what it says. */
  look?: number;
  /** The page tells of an outage or a refusal. */
  notice?: true;
  /** The page is short, and may send its visitor on by a Refresh or a script. */
  forwards?: true;
  /** Where it sends every visitor, without a long wait. */
  forwardsTo?: string;
  /** `shell`: an app shell, which shows next to nothing until its scripts run. `rendered`: a browser has run them. */
  shell?: true;
  rendered?: true;
  canonical?: string;
  noindex?: true;
  referrerPolicy?: ReferrerPolicy;
  /** A checksum of its text, images, fields and links outside its menus, where its text was read. */
  content?: number;
}

/** The last good response. The row's stored links and records come from it, and outlive a failed refresh. */
export interface StoredCopy extends Result {
  /** The run that last confirmed the copy. */
  run: number;
  fetchedAt: number;
  /** A checksum of how the page was read. The copy is reused only while the page would be read the same way. */
  reading: number;
  checksum?: number;
  /** A SHA-256, cut short, where plugins have read the body. Equal checksums alone do not prove that two bodies are equal. */
  hash?: string;
  encoding?: string;
  etag?: string;
  lastModified?: string;
  redirectFragment?: string;
  /** A temporary redirect that stands where a page was, as during maintenance. */
  isDiverted?: true;
  malformed?: string[];
  malformedBase?: string;
  signature?: PageSignature;
  /** The page's links are weak: a URL that only such links lead to may be left out. */
  hasWeakLinks?: true;
  features?: FeatureData;
  /** Plugins read the page, and emitted nothing. */
  recordless?: true;
  /** How many records the page emitted to its largest collection. */
  records?: number;
  /**
   * Set for a page that called `page.identify`. `repeats` is the URL of the run's first page with the same identity.
   */
  shown?: { repeats?: string };
}

/** The seldom-read parts of a row, stored as one JSON value. */
export interface Notes {
  decisions: Decision[];
  data?: unknown;
  request?: RequestDetails;
  /** The digest of the `referrer`'s request, where it has one. */
  referrerDigest?: string;
  copy?: StoredCopy;
  body?: KeptBody & { status: number; fetchedAt: number };
  /** For a redirect: a checksum of the request's cookies, and how often the request was repeated with other cookies. */
  cookies?: number;
  revisits?: number;
  /** What a refresh has replaced, until that refresh is accepted. Its links and records are in `previous`. */
  replaced?: Pick<Notes, 'body'> & {
    copy: StoredCopy;
    /** The page has since lost most of its content; or that content stands at another address. */
    fate?: 'halved' | 'moved';
  };
  /** The run at whose end the request had its last try. */
  lastTryIn?: number;
  duplicateOf?: string;
  /** Why the page is no content page. */
  leftOut?: Reason;
  /** Only weak links lead to the row. */
  isWeak?: true;
  /** What the Referer names in place of the `referrer`, after a redirect or under a page's policy. Empty for none. */
  referer?: string;
}

export interface Row extends Result {
  /** Counts from 1 in the order of discovery, and is never used again. */
  id: number;
  url: string;
  /** The URL's origin, or the URL of the local folder; empty for other schemes. */
  site: string;
  /** The last run that reached the row. */
  run: number;
  depth: number;
  /** Redirects since the last link. */
  hops: number;
  /** The bits of flags.ts. */
  flags: number;
  grant: Grant;
  /** The row's place in the queue, or null. A result is committed only under the position that it was fetched with. */
  position: number | null;
  timeMs: number | null;
  change: Change | null;
  referrer: string | null;
  notes: Notes;
}

/** The rows that one commit changed, as they now stand. */
export interface ChangedRows {
  visited: Row[];
  /** Reached for the first time in this run. */
  discovered: Row[];
  refused: Row[];
  /** The first row of each site that this run has met. */
  newSites: Row[];
  /** The ids of further changed rows, which are too many to hold at once. */
  changedIds: { discovered: number[]; refused: number[] };
}

/** Which of the changed rows the listeners need. */
export interface Interest {
  states: ResourceState[];
  discoveries: boolean;
}

/** As a copy's `reading`: matches no way of reading, so the next run asks for the whole page. */
export const UNREAD = -1;

export const NO_RESULT: Result = {
  state: 'DISCOVERED',
  status: null,
  mime: null,
  size: null,
  redirectTo: null,
  reason: null,
  cause: null,
};

export function resultOf({ state, status, mime, size, redirectTo, reason, cause }: Result): Result {
  return { state, status, mime, size, redirectTo, reason, cause };
}

export interface Base {
  url: string;
  /** The values of `Row.site` that make up the base site. */
  sites: string[];
}

/** Counts, by `reasonKey`. */
export type ByReason = Record<string, { count: number; example: string }>;

/** Running totals over the rows of this run. */
export interface Tally {
  states: Partial<Record<ResourceState, number>>;
  changes: Partial<Record<Change, number>>;
  limits: ByReason;
  leftOut: ByReason;
  /** Block pages that came in place of a stored copy. */
  blockedCopies: number;
  /** HTML pages that were fetched. */
  pages: number;
  /** The crawled pages that are empty app shells. */
  shells: ByReason;
  /** The results of the listed URLs, at the end of their redirects. */
  listed: { answered: number; failed: number; example?: { url: string; reason: Reason | null } };
  /** The pages and the assets that were to be read, and have been. */
  pagesHad: number;
  assetsHad: number;
  /** How many of `pagesHad` have a `look` in their signature. */
  barePages: number;
  accepted: number;
}

export interface ListIdentity {
  /** The file's name; null when all URLs were typed. */
  name: string | null;
  digest: string;
  count: number;
}

export interface ListState extends ListIdentity {
  /** How many of the list's URLs this run has stored. */
  stored: number;
}

/** The user's choices that decide how pages are read. */
export interface Choices {
  /** The plugins that read pages. */
  readers: { name: string; fingerprint?: string; isShipped: boolean }[];
  keepsBodies: boolean;
  parserRules: unknown[];
  strippedParams: string[];
  data: unknown;
}

export interface Fingerprints {
  /** What decides which URLs belong to the crawl. */
  scope: string;
  /** All that decides what a page gives. While it stays the same, unchanged pages are not read again. */
  reading: string;
  /** What the nodes of a cluster must agree on. */
  configuration: string;
  /** The two parts of `reading`: the user's plugins and settings, and jspider's code. */
  choices: string;
  release: string;
}

/** The one value that describes the crawl as a whole. Every commit rewrites it. */
export interface CrawlState {
  typedUrl: string;
  local: Mount | null;
  base: Base;
  /** Set for a crawl with several starting points, of which `typedUrl` is the first. */
  list?: ListState;
  strippedParams?: string[];
  run: number;
  /** The run that the `previous` generation holds; 0 for none. */
  previousRun: number;
  /** `paused` is a stop at the time limit. A `rejected` run leaves nothing to carry on, so a new one begins. */
  phase: 'crawling' | 'paused' | 'rejected' | 'finished';
  nextId: number;
  /** The next `Row.position`. */
  nextPosition: number;
  cookieVersion: number;
  fingerprints: Fingerprints;
  tally: Tally;
  /** The `scope` of the fingerprints with which the run before this one ended. */
  previousScope?: string;
  /** How many lists of held-back rows are stored. */
  waitingLists?: number;
  features?: FeatureData;
}
