import { INDEX_FILE } from '../../model/url/addressKey.js';

export interface Duplicate {
  url: string;
  /** The page's own `rel=canonical`. */
  canonical: string | undefined;
  /** Whether this run got a good response for the page. */
  isCurrent: boolean;
}

/** Lower is better. A folder's URL with its slash is preferred, since only there do relative links resolve as meant. */
function rankOf({ url, canonical, isCurrent }: Duplicate, baseOrigin: string): number[] {
  const { origin, pathname, search } = new URL(url);
  const ending = pathname.endsWith('/') ? 0 : INDEX_FILE.test(pathname) ? 1 : 2;
  const capitals = pathname.replace(/%..|[^A-Z]/g, '').length;
  return [+!isCurrent, +(url !== canonical), +(origin !== baseOrigin), search.length, ending, capitals, url.length];
}

/** The page that stands for a group of duplicates. The choice does not depend on their order. */
export function representativeOf<T extends Duplicate>(duplicates: T[], baseOrigin: string): T {
  const ranked = duplicates.map((duplicate) => ({ duplicate, rank: rankOf(duplicate, baseOrigin) }));
  return ranked.reduce((best, next) => {
    const at = next.rank.findIndex((value, index) => value !== best.rank[index]);
    return (at < 0 ? next.duplicate.url < best.duplicate.url : next.rank[at] < best.rank[at]) ? next : best;
  }).duplicate;
}
