import type { Crawl, Resource } from '../api/records.js';
import type { FindingRow } from './client/data.js';

/** Any plugin may emit `findings`, so no field is taken for granted. */
interface StoredFinding {
  url?: unknown;
  verdict?: unknown;
  reason?: unknown;
  new?: unknown;
  referrers?: ({ url?: unknown; line?: unknown; text?: unknown; file?: unknown } | null)[];
}

const asText = (value: unknown): string => (typeof value === 'string' ? value : '');

function rowOf({ url, verdict, reason, new: isNew, referrers }: StoredFinding, marksNew: boolean): FindingRow {
  return [
    asText(verdict) + (marksNew && isNew ? ', new' : ''),
    asText(url),
    asText(reason),
    (Array.isArray(referrers) ? referrers : []).map((referrer) => {
      const place = [asText(referrer?.url), Number(referrer?.line) || null, asText(referrer?.text)] as const;
      return referrer?.file ? [...place, asText(referrer.file)] : [...place];
    }),
  ];
}

/** A plain crawl keeps no lines or link texts, but it knows each page that links to a failure. */
async function failedLinks(crawl: Crawl, failed: Resource[]): Promise<FindingRow[]> {
  if (failed.length === 0) return [];
  const rows = new Map(failed.map(({ url, reason }): [string, FindingRow] => [url, ['failed', url, reason ?? '', []]]));
  for await (const { from, to } of crawl.links()) {
    const referrers = rows.get(to)?.[3];
    if (referrers && referrers.at(-1)?.[0] !== from) referrers.push([from, null, '']);
  }
  return [...rows.values()].filter(([, , , referrers]) => referrers.length > 0);
}

/** The crawl's `findings`, or if it has none, the links whose requests failed. */
export async function findingRows(crawl: Crawl, failed: Resource[]): Promise<FindingRow[]> {
  const findings: StoredFinding[] = [];
  for await (const finding of crawl.records<StoredFinding>('findings')) findings.push(finding);
  // In a first run with no baseline all are new, which tells nothing.
  const marksNew = crawl.run > 1 || findings.some((finding) => !finding.new);
  return findings.length > 0 ? findings.map((finding) => rowOf(finding, marksNew)) : failedLinks(crawl, failed);
}
