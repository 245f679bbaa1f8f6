import type { Check } from './checks.js';

// What `think` leaves for `finish`. Facts and targets are kept in memory; the rest is only streamed.

export const TARGETS = 'audit.targets';
export const FACTS = 'audit.facts';
export const FAULTS = 'audit.faults';
export const SKETCHES = 'audit.sketches';

export type Alternate = [code: string, url: string];

/** What other pages, and search engines, know an HTML page by. */
export interface Facts {
  url: string;
  title?: string;
  description?: string;
  h1?: string;
  /** Those that are http or https, each once. */
  canonicals?: string[];
  /** The hreflang links that are well formed. */
  alternates?: Alternate[];
  noindex?: true;
  /** `moves` sends the visitor on at once. `shell` has no content until a script runs. */
  standIn?: 'moves' | 'shell' | 'missing';
  words: number;
  /** A digest of the main content, if that has words. */
  content?: string;
}

/** One that shows on the page alone. */
export type PageFault = [check: Check, detail: string, target?: string | null, line?: number | null];

export interface FaultsRecord {
  url: string;
  faults: PageFault[];
}

export interface SketchRecord {
  url: string;
  /** In base64. */
  sketch: string;
}
