import type { Check } from './checks.js';

// What `think` leaves for `finish`. Facts and targets are kept in memory; the rest is only streamed.

export const TARGETS = 'audit.targets';
export const FACTS = 'audit.facts';
export const FAULTS = 'audit.faults';
export const SKETCHES = 'audit.sketches';
/** A `SitemapEntry` for each page to which a sitemap gives hreflang links. */
export const ALTERNATES = 'audit.alternates';
/** For each sitemap, the URLs that it names only as hreflang links. */
export const UNLISTED = 'audit.unlisted';

export interface Unlisted {
  sitemap: string;
  urls: string[];
}

export type Alternate = [code: string, url: string];

/** What other pages, and search engines, know an HTML page by. */
export interface Facts {
  url: string;
  title?: string;
  description?: string;
  h1?: string;
  /** The page's http and https canonicals, each once. */
  canonicals?: string[];
  /** The hreflang links that have an address on the web, those of sitemaps too. */
  alternates?: Alternate[];
  noindex?: true;
  /**
   * Set if the page has no content of its own: `moves` redirects at once, `shell` is an app shell, `missing` is an
   * error page.
   */
  standIn?: 'moves' | 'shell' | 'missing' | 'fileList';
  words: number;
  /** A digest of the main content, if that has words. */
  content?: string;
}

/** A fault that can be seen on the page alone. */
export type PageFault = [check: Check, detail: string, target?: string | null, line?: number | null];

export interface FaultsRecord {
  url: string;
  faults: PageFault[];
}

export interface SketchRecord {
  url: string;
  /** The text's MinHash sketch, in base64. */
  sketch: string;
}
