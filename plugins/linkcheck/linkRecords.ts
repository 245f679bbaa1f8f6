// The links that `think` leaves for `finish`, which only streams them.

import { type FoundLink, type Place, sharedLength } from '../checking/pageRecords.js';

export const LINKS = 'linkcheck.links';

/** A URL is stored as the length that it shares with the page's own, and the rest. -1 marks a malformed one. */
type PackedLink = [shared: number, rest: string, ...places: Place[]];

export interface LinksRecord {
  url: string;
  links: PackedLink[];
  /** How many further links lead to anchors that the page itself has. */
  within?: number;
}

export interface UnpackedLink {
  url: string;
  malformed: boolean;
  places: Place[];
}

const MOST_TEXT_LENGTH = 200;

/** The links to one document. */
interface Linked {
  shared: number;
  rest: string;
  whole: PackedLink | undefined;
  byFragment: Map<string, PackedLink> | undefined;
}

/** Gathers a page's links by their URLs. It goes by their parts, since a page's links share their documents' strings. */
class LinksByUrl {
  readonly record: LinksRecord;
  readonly #documents = new Map<string, Linked>();

  constructor(url: string) {
    this.record = { url, links: [] };
  }

  add(link: FoundLink): void {
    const { url, document, fragment, line, text } = link;
    const linked = this.#documents.get(document) ?? this.#addDocument(link);
    const place: Place = [line, text.length > MOST_TEXT_LENGTH ? text.slice(0, MOST_TEXT_LENGTH) : text];
    const isWhole = url.length === document.length;
    const known = isWhole ? linked.whole : linked.byFragment?.get(fragment);
    if (known) {
      known.push(place);
      return;
    }
    const packed: PackedLink = [linked.shared, isWhole ? linked.rest : `${linked.rest}#${fragment}`, place];
    this.record.links.push(packed);
    if (isWhole) linked.whole = packed;
    else linked.byFragment = (linked.byFragment ?? new Map()).set(fragment, packed);
  }

  #addDocument({ document, malformed }: FoundLink): Linked {
    const shared = malformed ? -1 : sharedLength(this.record.url, document);
    const linked = { shared, rest: document.slice(Math.max(0, shared)), whole: undefined, byFragment: undefined };
    this.#documents.set(document, linked);
    return linked;
  }
}

export function packLinks(pageUrl: string, links: readonly FoundLink[]): LinksRecord {
  const gathered = new LinksByUrl(pageUrl);
  links.forEach(gathered.add, gathered);
  return gathered.record;
}

/**
 * The record's links, without those that `isSound` passes, which are only counted. Their URLs are never put together,
 * and a run of links to one document shares its string.
 */
export function unpackLinks(
  { url: page, links, within = 0 }: LinksRecord,
  isSound: (document: string, fragment: string) => boolean,
): { doubtful: UnpackedLink[]; soundPlaces: number } {
  const doubtful: UnpackedLink[] = [];
  let soundPlaces = within;
  // Under a hash route, the shared part may reach into the fragment.
  const isUnderRoute = page.includes('#');
  let last = { shared: -1, path: '', document: '' };
  for (const link of links) {
    const shared = link[0];
    const rest = link[1];
    if (shared >= 0 && !isUnderRoute) {
      const hash = rest.indexOf('#');
      const path = hash < 0 ? rest : rest.slice(0, hash);
      if (shared !== last.shared || path !== last.path) last = { shared, path, document: page.slice(0, shared) + path };
      if (isSound(last.document, hash < 0 ? '' : rest.slice(hash + 1))) {
        soundPlaces += link.length - 2;
        continue;
      }
    }
    const url = page.slice(0, Math.max(0, shared)) + rest;
    doubtful.push({ url, malformed: shared < 0, places: link.slice(2) as Place[] });
  }
  return { doubtful, soundPlaces };
}
