// A crawl with several starting points. It knows their sites and folders by numbers, which take little room.

import { LISTED } from '../../model/flags.js';
import type { Row, Tally } from '../../model/rows.js';
import { originOf, targetOf } from '../../model/url/target.js';

export type ListedUrl = [url: string, opensSite: boolean];

/** Never 0. */
export function hashOf(text: string): number {
  const { high, low } = targetOf(text);
  return (high >>> 12) * 2 ** 32 + (low >>> 0) + 1;
}

/** As for the base site, `www.` makes no difference, nor does the scheme on the default port. */
export function siteName(url: string): string {
  const origin = originOf(url);
  return /:\d+$/.test(origin) ? origin.replace('//www.', '//') : origin.replace(/^https?:\/\/(www\.)?/, '');
}

export function siteKey(url: string): number {
  return hashOf(`site ${siteName(url)}`);
}

export function folderKey(site: string, folder: string): number {
  return hashOf(`folder ${site}${folder}`);
}

/** In `/docs`, only the answer tells whether it is a page in `/` or redirects to `/docs/`. */
export function mayNameFolder(url: string): boolean {
  const [path] = url.split('?', 1);
  return !/^$|\.[a-z]+$/.test(path.slice(path.lastIndexOf('/') + 1));
}

/** Whether a listed URL has led to this answer, directly or by its redirects. */
export function answersListed({ flags, redirectTo, state }: Row): boolean {
  return (flags & LISTED) !== 0 && redirectTo === null && state !== 'DISCOVERED' && !state.startsWith('FETCH_');
}

export function countListed(tally: Tally, row: Row, sign: 1 | -1): void {
  if (answersListed(row)) tally.listed.answered += sign;
  else if (row.state === 'FETCH_ERROR' || row.state === 'FETCH_FORBIDDEN') {
    tally.listed.failed += sign;
    if (sign > 0 && tally.listed.failed === 1)
      tally.listed.example = { url: row.url.slice(0, 200), reason: row.reason };
  }
}
