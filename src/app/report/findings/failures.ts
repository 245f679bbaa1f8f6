import type { Crawl, Resource, ResourceState } from '../../../api/records.js';
import type { CrawlState } from '../../../model/rows.js';
import { type Place, RESOURCE } from '../client/data.js';
import type { RunResources } from '../RunResources.js';
import { type CheckKind, type Findings, noveltyOf } from './Findings.js';

const exported = (state: ResourceState): string => `jspider export resources --where state=${state}`;

const KINDS: Partial<Record<ResourceState, CheckKind>> = {
  FETCH_FORBIDDEN: {
    id: 'forbidden-starts',
    title: 'Forbidden starting points',
    severity: 'error',
    label: 'error',
    advice: 'Nothing behind these was crawled. A robots.txt that answers with a server error forbids the whole site.',
    command: exported('FETCH_FORBIDDEN'),
  },
  FETCH_ERROR: {
    id: 'failed-requests',
    title: 'Failed requests',
    severity: 'error',
    label: 'failed',
    advice:
      'Bring each URL back, or correct the links to it. A crawl with checkErrors also gives each link’s line and text.',
    command: exported('FETCH_ERROR'),
  },
  PARSE_ERROR: {
    id: 'unreadable-pages',
    title: 'Unreadable pages',
    severity: 'warning',
    label: 'warning',
    advice: 'These were fetched but could not be read, so their links were not followed.',
    command: exported('PARSE_ERROR'),
  },
};

const requestOf = ({ url, requestId = '' }: Resource): string => `${url} ${requestId}`;

/** Adds the run's failed URLs as findings, for a run that no job has checked. */
export async function addFailures(
  findings: Findings,
  crawl: Crawl,
  { phase, previousRun }: CrawlState,
  resources: RunResources,
  referrers: Map<number, number[]>,
): Promise<void> {
  const compared = previousRun > 0 && phase === 'finished';
  const before = new Map<string, Resource>();
  if (compared) {
    for await (const old of crawl.previous.resources())
      if (!old.stale && old.state in KINDS) before.set(requestOf(old), old);
  }
  findings.compared = compared;
  for (const [index, resource] of resources.troubles) {
    findings.add(KINDS[resource.state] as CheckKind, {
      novelty: noveltyOf(compared, !before.delete(requestOf(resource))),
      subject: resource.url,
      detail: resource.reason ?? '',
      places: (referrers.get(index) ?? []).map((from): Place => [resources.rows[from][RESOURCE.url], null, '']),
    });
  }
  for (const { url, requestId, state } of before.values()) {
    if (state === 'FETCH_FORBIDDEN') continue;
    // A URL that a limit or an error kept this run from requesting may still be broken.
    const now = await crawl.resource(url, requestId);
    if (!now || now.change === 'gone' || (!now.stale && now.status !== null)) findings.addMended('failed', url);
  }
}
