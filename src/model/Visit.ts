import type { Cause, ResourceState } from '../api/records.js';
import type { FeatureData } from './featureData.js';
import type { Reason } from './Reason.js';
import type { RecordLines } from './RecordBuffer.js';
import { type Decision, NO_RESULT, type Notes, type PageSignature, type Result, type StoredCopy } from './rows.js';
import { release } from './threads/sharedMemory.js';
import type { LinkBlock } from './url/PackedLinks.js';

/** Why a response is no page. */
export interface Refusal {
  cause: Cause;
  reason: Reason;
}

/** What a thinker found in a page. */
export interface ParseResult {
  /** False when neither the engine nor a plugin had anything to read in it. */
  parsed: boolean;
  size?: number;
  checksum?: number;
  hash?: string;
  /** Of a page or style sheet that is not in UTF-8. */
  encoding?: string;
  links: LinkBlock;
  records: RecordLines[];
  recordless?: true;
  /** Becomes `StoredCopy.records`. */
  recordCount?: number;
  malformed?: string[];
  malformedBase?: string;
  signature?: PageSignature;

  /** A digest of what `page.identify` was given. */
  identity?: string;
  /** Set by a feature whose part on the main thread is to `examine` the page. */
  needsExamining?: true;
  /** Set when a feature has found that the response is no page. */
  refusal?: Refusal;
  features?: FeatureData;
  /** A plugin threw. The rest of the page's work stands. */
  pluginError?: string;
  /** What a plugin gave to `page.reportUnreadable`. */
  unreadable?: { reason: string; definite: boolean };
  /** Set where the task has `returnsBody`, and the body came compressed. */
  body?: Uint8Array;
}

/** What became of one request, waiting to be committed. */
export interface Visit {
  /** `unchanged` when the server confirmed the stored copy, `recent` when it was not asked. */
  result: Result | 'unchanged' | 'recent';
  timeMs?: number;
  decisions?: Decision[];
  /** Set for a good response, which replaces the stored copy with its links and records. */
  copy?: Pick<StoredCopy, 'reading' | 'checksum' | 'etag' | 'lastModified' | 'redirectFragment'>;
  body?: Notes['body'];
  /** For a redirect: a checksum of the request's cookies. */
  cookies?: number;
  parseResult?: ParseResult;
}

export function unanswered(state: ResourceState, cause: Cause, reason: Reason): Result {
  return { ...NO_RESULT, state, cause, reason };
}

/** Call once the result is committed, or will never be. */
export function releaseLinks(parseResult: ParseResult | undefined): void {
  if (parseResult) release(parseResult.links.block);
}
