import type { Resource } from '../../../src/index.js';
import { compareReferrers, type Finding, type Outcome, type Referrer } from '../findings.js';
import type { Referrers } from '../Referrers.js';

// What the formats share. Nothing here is escaped.

export interface Occurrence {
  finding: Finding;
  /** Missing for a finding about the whole site. */
  referrer?: Referrer;
  /** On a finding's first occurrence: how many of its places are not listed. */
  unlisted?: number;
}

const WHOLE_SITE = 'The whole site';
/** Where a folder is served when no `--as` gives it an address. */
const NO_ADDRESS = /http:\/\/local\.invalid(?=\/)/g;

/** How many places of one finding are listed. Its record has them all. */
export const MOST_PLACES = 20;

/** A URL as it is shown: a folder with no public address has only paths. */
export function show(text: string): string {
  return text.replace(NO_ADDRESS, '');
}

export function placeOf({ url, file, line }: Omit<Referrer, 'text'>): string {
  return `${file ?? show(url)}${line === null ? '' : `:${line}`}`;
}

/** The first places with their links' texts, and a count of the rest. */
export function placesOf(referrers: Referrers): string[] {
  const places = referrers.first(MOST_PLACES).map((referrer) => `${placeOf(referrer)} ${referrer.text}`.trimEnd());
  const rest = referrers.length - places.length;
  return rest > 0 ? [...places, `and ${counted(rest, 'more place')}`] : places;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** By page or file, each in the order of its lines. */
export function byPage({ findings }: Outcome): Map<string, Occurrence[]> {
  const pages = new Map<string, Occurrence[]>();
  const unlinked = findings.filter(({ referrers }) => referrers.length === 0);
  if (unlinked.length > 0)
    pages.set(
      WHOLE_SITE,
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

export function wallsOf(walled: Pick<Resource, 'url' | 'reason'>[]): string {
  const [{ url, reason }] = walled;
  const hidden = walled.length === 1 ? show(url) : `${counted(walled.length, 'URL')}, such as ${show(url)}`;
  return `A wall on the site itself hides ${hidden}: ${reason}.`;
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
