import type { Crawl, Resource, ResourceState } from '../api/records.js';
import type { ReportData } from './client/data.js';
import { findingRows } from './findingRows.js';
import { redirectChains } from './redirectChains.js';

const UNANSWERED: Partial<Record<ResourceState, string>> = {
  DISCOVERED: 'waiting',
  FETCH_IGNORED: 'left out',
  FETCH_FORBIDDEN: 'left out',
};

/** Reads this run's part of the store into the report's tables. */
export async function gather(crawl: Crawl): Promise<ReportData> {
  const { origin, hostname } = new URL(crawl.baseUrl);
  const resources: ReportData['resources'] = [];
  const leftOut: ReportData['leftOut'] = [];
  const failed: Resource[] = [];
  const targets = new Map<string, string>();
  for await (const resource of crawl.resources()) {
    if (resource.stale) continue;
    const { url, state, status, mime, size, timeMs, depth, reason, redirectTo, referrer } = resource;
    const label = status === null ? (UNANSWERED[state] ?? 'failed') : String(status);
    resources.push([url, label, mime ?? '', size, timeMs, depth, reason ?? '']);
    if (redirectTo !== null) targets.set(url, redirectTo);
    if (state === 'FETCH_ERROR') failed.push(resource);
    else if (status === null && reason !== null) leftOut.push([url, reason, referrer ?? '']);
  }
  return {
    origin,
    linkable: !hostname.endsWith('.invalid'),
    resources,
    findings: await findingRows(crawl, failed),
    redirects: redirectChains(targets, new Map(resources.map(([url, status]) => [url, status]))),
    leftOut,
  };
}
