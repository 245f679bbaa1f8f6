import type { PageLink } from '../../src/index.js';
import { splitFragment } from './faults.js';

// What `think` leaves for `finish`. Targets are read first and kept.

export const TARGETS = 'linkcheck.targets';

/** An HTML page, as something that links point at. */
export interface TargetRecord {
  url: string;
  /** Joined by line feeds. */
  anchors: string;
  /** The ids that the page's own scripts and templates name, joined by line feeds. */
  scriptAnchors?: string;
  /** Hashes, of which two pages share one if they read the same but for numbers and their own address. */
  likeness?: number[];
  /** Set if the page's title says that a page is missing. */
  saysMissing?: true;
  /** Whether the page runs a script. */
  hasScripts: boolean;
  /** Where the page's `<meta>` refresh leads. */
  refresh?: string;
}

export type FoundLink = Pick<PageLink, 'url' | 'document' | 'fragment' | 'kind' | 'malformed' | 'line' | 'text'>;

/** For a link that is not among `page.links`. */
export function foundLink(url: string, kind: FoundLink['kind'], line: number = 1, text: string = ''): FoundLink {
  const malformed = !URL.canParse(url);
  const [document, fragment] = malformed ? [url, ''] : splitFragment(url);
  return { url, document, fragment, kind, malformed, line, text };
}

export type Place = [line: number, text: string];

export function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a.charCodeAt(length) === b.charCodeAt(length)) length++;
  return length;
}
