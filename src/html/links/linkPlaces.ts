import type { LinkPlace, PageTag } from '../../api/page.js';
import { Document, type DocumentSource } from './Document.js';
import { statedEncoding } from './encoding.js';
import { LinkResolver } from './LinkResolver.js';

export type LinkSource = Omit<DocumentSource, 'refresh' | 'readsText'>;

export interface LinkPlaces {
  encoding: string;
  /** The encoding that the body itself names, which is all that a browser knows of a file. */
  ownEncoding: string | undefined;
  /** In the order of the document, with those in its templates and in its frames' `srcdoc`. */
  links: LinkPlace[];
  /** Whether the page has a `<base href>`. */
  hasBase: boolean;
  /** As `page.tags`. */
  tags(...names: string[]): PageTag[];
  /** Resolves as the links are. Undefined when `href` is malformed or points at nothing. */
  resolve(href: string): string | undefined;
}

/** Holds only a bounded cache, so crawls may share it. */
const resolver = new LinkResolver();

/** Finds the links of a stored HTML, SVG or CSS body, and resolves them as the crawl does. */
export function linkPlaces(source: LinkSource): LinkPlaces {
  // First, since this uses the scanner, which `tags` wants as `places` leaves it.
  const ownEncoding = statedEncoding(source.body, source.mime, undefined);
  const document = new Document(source, resolver);
  const { encoding, places, hasBase } = document;
  return {
    encoding,
    ownEncoding,
    links: places,
    hasBase,
    tags: (...names) => document.tags(names),
    resolve: (href) => document.target(href)?.url,
  };
}
