import type { Row } from '../../model/rows.js';
import { INDEX_FILE } from '../../model/url/addressKey.js';

/** Lower is better. A folder's URL with its slash is preferred, since only there do relative links resolve as meant. */
function rankOf({ url, notes: { copy, leftOut } }: Row, run: number, baseOrigin: string): number[] {
  const { origin, pathname, search } = new URL(url);
  const ending = pathname.endsWith('/') ? 0 : INDEX_FILE.test(pathname) ? 1 : 2;
  const capitals = pathname.replace(/%..|[^A-Z]/g, '').length;
  return [
    +(copy?.run !== run),
    +(leftOut !== undefined),
    +(url !== copy?.signature?.canonical),
    +(origin !== baseOrigin),
    search.length,
    ending,
    capitals,
    url.length,
  ];
}

/** The page that stands for a group of duplicates. The choice does not depend on their order. */
export function representativeOf(duplicates: Row[], run: number, baseOrigin: string): Row {
  const ranked = duplicates.map((duplicate) => ({ duplicate, rank: rankOf(duplicate, run, baseOrigin) }));
  return ranked.reduce((best, next) => {
    const at = next.rank.findIndex((value, index) => value !== best.rank[index]);
    return (at < 0 ? next.duplicate.url < best.duplicate.url : next.rank[at] < best.rank[at]) ? next : best;
  }).duplicate;
}
