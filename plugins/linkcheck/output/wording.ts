import { compareReferrers, type Referrer } from '../../checking/faults.js';
import { counted, MOST_PLACES, show } from '../../checking/output/wording.js';
import type { Finding, Outcome } from '../findings.js';

// What the formats share. Nothing here is escaped.

export interface Occurrence {
  finding: Finding;
  /** Missing for a listed URL, and for a finding about the whole site. */
  referrer?: Referrer;
  /** On a finding's first occurrence: how many of its places are not listed. */
  unlisted?: number;
}

const UNLINKED = 'Linked from no page';

/** By page or file, each in the order of its lines. */
export function byPage({ findings }: Outcome): Map<string, Occurrence[]> {
  const pages = new Map<string, Occurrence[]>();
  const unlinked = findings.filter(({ referrers }) => referrers.length === 0);
  if (unlinked.length > 0)
    pages.set(
      UNLINKED,
      unlinked.map((finding) => ({ finding })),
    );
  const all = findings.flatMap((finding) =>
    finding.referrers.first(MOST_PLACES).map((referrer, index, { length }) => ({
      finding,
      referrer,
      unlisted: index === 0 ? finding.referrers.length - length : 0,
    })),
  );
  for (const occurrence of all.sort((a, b) => compareReferrers(a.referrer, b.referrer))) {
    const name = occurrence.referrer.file ?? show(occurrence.referrer.url);
    const known = pages.get(name);
    if (known) known.push(occurrence);
    else pages.set(name, [occurrence]);
  }
  return pages;
}

export function verdictOf(finding: Finding, { compared }: Outcome): string {
  return compared ? `${finding.verdict} (${finding.new ? 'new' : 'known'})` : finding.verdict;
}

export function unlistedOf({ unlisted }: Occurrence): string {
  return unlisted ? ` (also in ${counted(unlisted, 'place')} not listed here)` : '';
}

export function sentenceOf(occurrence: Occurrence): string {
  const { finding, referrer } = occurrence;
  return `${show(finding.url)}${referrer?.text ? ` ("${referrer.text}")` : ''}: ${show(finding.reason)}${unlistedOf(occurrence)}`;
}

export function totalsOf({ links, pages, skipped, findings, mended, compared }: Outcome): string {
  const count = (verdict: Finding['verdict']): string => {
    const some = findings.filter((finding) => finding.verdict === verdict);
    const fresh = compared && some.length > 0 ? ` (${some.filter((finding) => finding.new).length} new)` : '';
    return `${counted(some.length, 'URL')} ${verdict}${fresh}`;
  };
  const checked = `Checked ${counted(links - skipped, 'link')} on ${counted(pages, 'page')}`;
  const left = skipped > 0 ? ` and skipped ${skipped.toLocaleString('en')}` : '';
  const gone = mended.length > 0 ? `, ${counted(mended.length, 'URL')} mended` : '';
  return `${checked}${left}: ${count('broken')}, ${count('unverifiable')}${gone}.`;
}
