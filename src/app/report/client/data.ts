// What the page's script reads. Rows are arrays, since a report may hold 100,000 of them. A URL of the base site has
// no origin.

import type { ReportCheck } from '../../../api/report.js';

/** Empty where there was nothing to compare with. */
export type Novelty = 'new' | 'known' | '';

/** What a job has read on a page. */
export type PageFacts = [description: string, h1: string, canonical: string, indexable: boolean, words: number | null];

export type ResourceRow = [
  url: string,
  status: string,
  type: string,
  size: number | null,
  timeMs: number | null,
  depth: number | null,
  note: string,
  linksIn: number,
  title?: string,
];

/** Where each cell is in a `ResourceRow`. `PLACE` and `FINDING` say the same of their rows. */
export const RESOURCE = {
  url: 0,
  status: 1,
  type: 2,
  size: 3,
  timeMs: 4,
  depth: 5,
  note: 6,
  linksIn: 7,
  title: 8,
} as const;

export interface Check extends ReportCheck {
  /** Counted as in the terminal: a template's fault once for each page. */
  count: number;
  new: number;
  pages: number;
  /** Set when the check's findings are left from an earlier run. */
  outdated?: true;
}

export type Place = [url: string, line: number | null, text: string, file?: string];

export const PLACE = { url: 0, text: 2 } as const;

export type FindingRow = [
  check: number,
  novelty: Novelty,
  /** The URL that the finding is about, where that is not the page itself. */
  subject: string,
  detail: string,
  firstPlaces: Place[],
  places: number,
  /** The number of the finding's list in `findingPages`. */
  pageList: number,
];

export const FINDING = { check: 0, novelty: 1, firstPlaces: 4, places: 5, pageList: 6 } as const;

export type AliasRow = [resource: number, other: number, kind: 'duplicate' | 'redirect' | 'canonical'];
export type MendedRow = [check: string, url: string, target: string];

export type ChangeRow = [resource: number, change: string];

export type RedirectRow = [from: string, through: string[], redirects: number, end: string];

export type LeftOutRow = [resource: number, foundOn: string];

export interface ReportTables {
  checks: Check[];
  findings: FindingRow[];
  mended: MendedRow[];
  resources: ResourceRow[];
  aliases: AliasRow[];
  changes: ChangeRow[];
  redirects: RedirectRow[];
  leftOut: LeftOutRow[];
}

export interface ReportData extends ReportTables {
  origin: string;
  /** False for a folder that has no public address. */
  linkable: boolean;
  /** False when the crawl has more links than a report holds. */
  hasAllLinks: boolean;
}

/** Deflated, and opened only when a reader asks for them. The lists of numbers are as `PackedLists` writes them. */
export interface PackedData {
  /** For each resource: its targets, as the index times the number of `LINK_KINDS`, plus the kind. */
  links: string;
  /** The indexes of the resources that each finding is on. */
  findingPages: string;
  /** JSON: the `PageFacts` of each resource that has any, by its index. */
  facts: string;
}
