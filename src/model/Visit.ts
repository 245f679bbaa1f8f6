import type { Cause, ResourceState } from '../api/records.js';
import type { Reason } from './Reason.js';
import type { RecordLines } from './RecordBuffer.js';
import { type Copy, type Decision, NO_RESULT, type Notes, type Result, type Traits } from './rows.js';
import type { PackedLinks } from './url/PackedLinks.js';

/** What a page that could be part of a trap has to say, as checksums of its paragraphs, rows and links. */
export interface Yield {
  blocks: number[];
  /** Those that repeat a number of its address. */
  echoes: number[];
  checksum: number;
}

/** What an HTML page shows of being logged in. */
export interface SessionSigns {
  asksPassword: boolean;
  offersLogout: boolean;
  /** Where a Refresh or a script sends the visitor of a short page. */
  forwardsTo: string | undefined;
  /** Undefined without `site.login.check`. */
  holdsCheck: boolean | undefined;
}

/** What a thinker found in a page. */
export interface Thought {
  /** False when neither the engine nor a plugin had anything to read in it. */
  parsed: boolean;
  size?: number;
  checksum?: number;
  hash?: string;
  /** Of a page or style sheet that is not in UTF-8. */
  encoding?: string;
  links: PackedLinks;
  records: RecordLines[];
  recordless?: true;
  /** As a copy's `records`. */
  recordCount?: number;
  malformed?: string[];
  malformedBase?: string;
  traits?: Traits;
  yield?: Yield;
  /** A digest of what `page.identify` was given. */
  identity?: string;
  /** For a site with a login. */
  signs?: SessionSigns;
  /** Whose challenge page it is. */
  challenge?: string;
  /** A plugin threw. The rest of the page's work stands. */
  pluginError?: string;
  /** Where the job asked for it. */
  body?: Uint8Array;
}

/** What became of one job, waiting to be committed. */
export interface Visit {
  /** `unchanged` when the server confirmed the stored copy, `recent` when it was not asked. */
  result: Result | 'unchanged' | 'recent';
  timeMs?: number;
  decisions?: Decision[];
  /** Set for a good answer, which replaces the stored copy with its links and records. */
  copy?: Pick<Copy, 'reading' | 'checksum' | 'etag' | 'lastModified' | 'redirectFragment'>;
  body?: Notes['body'];
  /** For a redirect: a checksum of the cookies that it was asked with. */
  cookies?: number;
  thought?: Thought;
}

export function unanswered(state: ResourceState, cause: Cause, reason: Reason): Result {
  return { ...NO_RESULT, state, cause, reason };
}

/** The memory to move along with a thought. */
export function buffersOf(thought: Thought | undefined): ArrayBuffer[] {
  return thought?.links.numbers.length ? [thought.links.numbers.buffer as ArrayBuffer] : [];
}
