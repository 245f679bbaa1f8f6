import type { ReportReferrer } from '../../src/index.js';

/** What is wrong with a link. A link without a fault is ok. */
export interface Fault {
  verdict: 'broken' | 'unverifiable';
  /** The status of the last response, after redirects. */
  status: number | null;
  reason: string;
}

export type Referrer = ReportReferrer;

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
