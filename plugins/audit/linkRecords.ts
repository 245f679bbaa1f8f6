// A site has a hundred links for each page, and the main thread joins them all. So they are stored by document, with
// their lines and texts apart, in one string that is only split for a link with a fault.

import { type FoundLink, type Place, sharedLength } from '../checking/pageRecords.js';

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

interface Linked {
  packed: PackedDocument;
  places: string;
  /** Made for the second link, since most documents have one. */
  fragments: Set<string> | undefined;
}

/** Gathers links by their documents, each fragment once. */
export class LinksByDocument {
  readonly documents = new Map<string, Linked>();

  constructor(private readonly page: string) {}

  add({ document, fragment, malformed, line, text }: FoundLink): void {
    let linked = this.documents.get(document);
    if (linked) {
      linked.fragments ??= new Set<string>().add(linked.packed[2]);
      if (linked.fragments.size === linked.fragments.add(fragment).size) return;
      linked.packed.push(fragment);
    } else {
      const shared = malformed ? -1 : sharedLength(this.page, document);
      linked = { packed: [shared, document.slice(Math.max(0, shared)), fragment], places: '', fragments: undefined };
      this.documents.set(document, linked);
    }
    linked.places += `${line} ${text.length > MOST_TEXT_LENGTH ? text.slice(0, MOST_TEXT_LENGTH) : text}\n`;
  }
}

export function packLinks(url: string, clicked: LinksByDocument, others: LinksByDocument): LinksRecord {
  const all = [...clicked.documents.values(), ...others.documents.values()];
  const places = all.map((linked) => linked.places).join('');
  return { url, documents: all.map(({ packed }) => packed), clicks: clicked.documents.size, places };
}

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
