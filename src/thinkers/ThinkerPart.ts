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
}

export type TargetFinder = (link: string) => Target | undefined;

/** What a feature does on the thinkers. All but `work` is asked of each HTML page, in this order. */
export interface ThinkerPart {
  /** Anything but undefined goes back to the main thread, and the page is not read. */
  intercept?(page: HtmlPage): unknown;
  /** Answers with the function that finds a link's target, where that is more than its URL without the fragment. */
  targetFinder?(page: HtmlPage): TargetFinder | undefined;
  judgeLinks?(page: HtmlPage): LinkJudgement | undefined;
  /** Links that the scanner does not find. */
  moreLinks?(page: HtmlPage): Target[] | undefined;
  /** Adds to what was found in the page. */
  inspect?(page: HtmlPage, parseResult: ParseResult): void;
  /** For each call of `work` by the feature's part on the main thread. */
  work?(input: never): unknown;
}
