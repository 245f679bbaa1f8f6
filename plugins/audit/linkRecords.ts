// A site has a hundred links for each page, and the main thread joins them all. So they are stored by document, with
// their lines and texts apart, in one string that is only split for a link with a fault.

import { splitFragment } from '../checking/faults.js';
import { type FoundLink, sharedLength } from '../checking/pageRecords.js';

export const LINKS = 'audit.links';

/** A URL is the length that it shares with the page's own, and the rest. -1 marks a malformed one. */
type PackedDocument = [shared: number, rest: string, ...fragments: string[]];

export interface LinksRecord {
  url: string;
  /**
   * The documents that a visitor can go to come first: by anchors, frames and refreshes. A link without a fragment has
   * ''.
   */
  documents: PackedDocument[];
  clicks: number;
  /** For each fragment of each document in turn, a line: the number of its first link's line, a space and its text. */
  places: string;
}

const MOST_TEXT_LENGTH = 80;

function byDocument(links: readonly FoundLink[]): Map<string, Map<string, FoundLink>> {
  const documents = new Map<string, Map<string, FoundLink>>();
  for (const link of links) {
    const [document, fragment] = link.malformed ? [link.url, ''] : splitFragment(link.url);
    const fragments = documents.get(document);
    if (!fragments) documents.set(document, new Map<string, FoundLink>().set(fragment, link));
    else if (!fragments.has(fragment)) fragments.set(fragment, link);
  }
  return documents;
}

export function packLinks(url: string, clicked: readonly FoundLink[], others: readonly FoundLink[]): LinksRecord {
  const clicks = byDocument(clicked);
  const documents: PackedDocument[] = [];
  let places = '';
  for (const [document, fragments] of [...clicks, ...byDocument(others)]) {
    const shared = fragments.get('')?.malformed ? -1 : sharedLength(url, document);
    documents.push([shared, document.slice(Math.max(0, shared)), ...fragments.keys()]);
    for (const { line, text } of fragments.values()) places += `${line} ${text.slice(0, MOST_TEXT_LENGTH)}\n`;
  }
  return { url, documents, clicks: clicks.size, places };
}

export type Place = [line: number, text: string];

/** Looks up the place of a record's link by its number. */
export function placesIn({ places }: LinksRecord): (link: number) => Place {
  let lines: string[] | undefined;
  return (link) => {
    lines ??= places.split('\n');
    const [line, ...words] = lines[link].split(' ');
    // The text is put together anew, since a slice would keep all the page's texts alive.
    return [Number(line), Buffer.from(words.join(' ')).toString()];
  };
}
