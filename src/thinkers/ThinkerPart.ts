import type { Document } from '../html/links/Document.js';
import type { Target } from '../model/url/target.js';
import type { ParseResult } from '../model/Visit.js';
import type { LinkJudgement } from './LinkPacker.js';
import type { PageTask } from './protocol.js';

export interface HtmlPage {
  task: PageTask;
  document: Document;
  /** Without Content-Encoding. */
  body: Buffer;
  /** False for a file that the server has merely read from its disk. */
  mayHaveNoise: boolean;
}

export type TargetFinder = (link: string) => Target | undefined;

/** What a feature does on the thinkers. Every method but `work` is called for each HTML page, in this order. */
export interface ThinkerPart {
  /** Anything but undefined goes back to the main thread, and the page is not read. */
  intercept?(page: HtmlPage): unknown;
  /** Returns the function that finds a link's target, where a target is more than the URL without its fragment. */
  targetFinder?(page: HtmlPage): TargetFinder | undefined;
  judgeLinks?(page: HtmlPage): LinkJudgement | undefined;
  /** Links that the scanner does not find. */
  moreLinks?(page: HtmlPage): Target[] | undefined;
  /** May add to the page's parse result. */
  inspect?(page: HtmlPage, parseResult: ParseResult): void;
  /** For each call of `work` by the feature's part on the main thread. */
  work?(input: never): unknown;
}
