import { unescape as percentDecode } from 'node:querystring';
import type { Page, PageLink } from '../../src/index.js';
import { isRoute } from './routes.js';

/** What follows this mark, such as `text=…`, is for the browser and names no element. */
const DIRECTIVE = ':~:';

/** `#/path`, `#!path` and `#key=value`. */
const ROUTE = /^[/!?]|^[\w.-]+=/;

/** Code hosts mark lines with a script: `#L10`, `#L10-L20`. */
const LINE_RANGE = /^L\d+(C\d+)?(-L?\d+(C\d+)?)?$/;

/** GitHub and GitLab put this before the ids in a rendered file, and a script takes the visitor there. */
const USER_CONTENT = 'user-content-';

/** The part of a fragment that has to name an element; empty if any page satisfies it. */
export function anchorIn(fragment: string): string {
  const directive = fragment.indexOf(DIRECTIVE);
  const anchor = directive < 0 ? fragment : fragment.slice(0, directive);
  return anchor.length <= '%74%6f%70'.length && percentDecode(anchor).toLowerCase() === 'top' ? '' : anchor;
}

/** As a browser does: first as written, then percent-decoded. */
export function hasAnchor(anchors: ReadonlySet<string>, anchor: string, baseSite: boolean): boolean {
  if (anchors.has(anchor)) return true;
  const decoded = percentDecode(anchor);
  return anchors.has(decoded) || (!baseSite && anchors.has(USER_CONTENT + decoded));
}

/** Whether the link leads to one of the page's own `anchors`, and so is sound whatever the crawl finds. */
export function leadsWithin({ document, fragment }: PageLink, page: Page, anchors: ReadonlySet<string>): boolean {
  return fragment !== '' && document === page.url && !isRoute(fragment) && hasAnchor(anchors, fragment, true);
}

export function isForScripts(anchor: string, baseSite: boolean): boolean {
  return ROUTE.test(anchor) || (!baseSite && LINE_RANGE.test(anchor));
}
