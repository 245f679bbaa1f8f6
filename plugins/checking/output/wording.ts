import type { Resource } from '../../../src/index.js';
import type { Referrer } from '../faults.js';
import type { Referrers } from '../Referrers.js';

// Nothing here is escaped.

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

export function blockPageWords(blocked: Pick<Resource, 'url' | 'reason'>[]): string {
  const [{ url, reason }] = blocked;
  const hidden = blocked.length === 1 ? show(url) : `${counted(blocked.length, 'URL')}, such as ${show(url)}`;
  return `A block page on the site itself hides ${hidden}: ${reason}.`;
}
