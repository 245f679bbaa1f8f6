import type { Crawl } from '../../src/index.js';
import { absoluteUrl, type Entry } from '../checking/baseline.js';
import type { FaultyLink } from '../checking/Collector.js';
import { KnownFindings } from '../checking/KnownFindings.js';
import { earlierFindings } from '../checking/unseen.js';
import { readBaseline } from './baseline.js';
import { FINDINGS, type Finding, type Mended } from './findings.js';

export function knownFindings(crawl: Crawl, baseline: string | null): Promise<KnownFindings> {
  async function* entries(): AsyncIterable<Entry> {
    const findings = baseline ? readBaseline(baseline) : earlierFindings<Finding>(crawl, FINDINGS);
    for await (const { verdict, url } of findings) yield { kind: verdict, url };
  }
  return KnownFindings.load(entries, crawl.baseUrl);
}

/**
 * A finding is new if it is not known, or is worse than it was. A missing page is also known if each link to it,
 * with its fragment, was known to fail: no link is worse off.
 */
export function isNew({ verdict, url, linkedAs }: FaultyLink, known: KnownFindings): boolean {
  const isKnown = (link: string): boolean => {
    const wasUnverifiable = known.meet({ kind: 'unverifiable', url: link });
    return known.meet({ kind: 'broken', url: link }) || (wasUnverifiable && verdict === 'unverifiable');
  };
  const links = [...linkedAs].map(isKnown);
  return !isKnown(url) && !links.every(Boolean);
}

/** `isSettled` says whether this run would have met the finding again, had it still been there. */
export async function mendedFindings(
  known: KnownFindings,
  baseUrl: string,
  isSettled: (url: string) => boolean,
): Promise<Mended[]> {
  return (await known.unmet())
    .map(({ kind, url }) => ({ url: absoluteUrl(url, baseUrl), verdict: kind as Mended['verdict'] }))
    .filter(({ url }) => isSettled(url));
}
