import type { Resource } from '../../src/index.js';
import type { Referrers } from './Referrers.js';

export const FINDINGS = 'findings';
export const MENDED = 'findings.mended';
export const RUN = 'findings.run';

/** What is wrong with a link. A link without a fault is ok. */
export interface Fault {
  verdict: 'broken' | 'unverifiable';
  /** Of the last answer, after redirects. */
  status: number | null;
  reason: string;
}

export interface Referrer {
  url: string;
  /** Null in a sitemap. */
  line: number | null;
  text: string;
  /** In a local folder: the page's file, relative to the working directory. */
  file?: string;
}

/** The `findings` record. */
export interface Finding extends Fault {
  url: string;
  new: boolean;
  referrers: Referrers;
}

/** The `findings.mended` record. */
export type Mended = Pick<Finding, 'url' | 'verdict'>;

/** What one check came to. */
export interface Outcome {
  pages: number;
  links: number;
  /** Links that were ignored, left out by a rule, or not to http or https. */
  skipped: number;
  /** The broken ones first, each kind in the order of URLs. */
  findings: Finding[];
  /** Those that fail the run. */
  failing: Set<Finding>;
  mended: Mended[];
  /** The base site's URLs that a wall hides, in order. */
  walled: Pick<Resource, 'url' | 'reason'>[];
  /** The starting points that have no links until a script runs. */
  shells: string[];
  /** The pages whose share images are not known. */
  outdated: number;
  /** Whether there was a baseline or an earlier run to tell new from known. */
  compared: boolean;
}

export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

export function compareReferrers(a: Omit<Referrer, 'text'>, b: Omit<Referrer, 'text'>): number {
  return compareText(a.file ?? a.url, b.file ?? b.url) || (a.line ?? 0) - (b.line ?? 0);
}

export function splitFragment(url: string): [document: string, fragment: string] {
  const hash = url.indexOf('#');
  return hash < 0 ? [url, ''] : [url.slice(0, hash), url.slice(hash + 1)];
}
