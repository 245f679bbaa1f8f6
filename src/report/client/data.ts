// What the page's script reads. Rows are arrays, since a report may hold 100,000 of them.

export type ReferrerCell = [url: string, line: number | null, text: string, file?: string];

export type ResourceRow = [
  url: string,
  status: string,
  type: string,
  size: number | null,
  timeMs: number | null,
  depth: number,
  reason: string,
];

export type FindingRow = [verdict: string, url: string, reason: string, referrers: ReferrerCell[]];

export type RedirectRow = [from: string, through: string[], redirects: number, end: string];

export type LeftOutRow = [url: string, reason: string, referrer: string];

export interface ReportData {
  /** The base site's origin, which its URLs are shown without. */
  origin: string;
  /** False for a folder that has no public address. */
  linkable: boolean;
  resources: ResourceRow[];
  findings: FindingRow[];
  redirects: RedirectRow[];
  leftOut: LeftOutRow[];
}
