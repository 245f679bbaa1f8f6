import { Slot } from '../../model/featureData.js';

/** What a page's own markup says of its being no content page. */
export interface Hints {
  /** It has links to the site's pages with little text between them, or in its headings. */
  mayList?: true;
  /** Its address names a history, and it has entries with a date or a time. */
  hasEntries?: true;
  /** It has fields or buttons, and hardly any text. */
  mayBeForm?: true;
}

export interface Findings extends Hints {
  /** The URLs of `<link>` elements, each with the media type that it names. */
  declared?: [url: string, type: string][];
  /** The hash of its longest sentence, if it has a long one. */
  sentence?: number;
}

/** In a parse result. */
export const FINDINGS = new Slot<Findings>('content');

/** In a stored copy, for a page in doubt. `of` is the page from whose address its own is made, by the pattern `kind`. */
export const DOUBT = new Slot<Hints & { of?: string; kind?: string }>('content');

/** The collection in which a page that `mayList` stores its `ListLinks`. */
export const LIST_LINKS = '.listLinks';

export interface ListLinks {
  base: string | undefined;
  /** The places of its links among its stored pieces, each with its URL, which may be relative to `base`. */
  links: [piece: number, url: string][];
  /** The places of the short texts that hold a date. */
  dates: number[];
}

export interface Setup {
  /** The collections that are to hold only content pages. */
  collections: string[];
  /** The media types that the job reads. Undefined if something wants every URL. */
  types: string[] | undefined;
}
