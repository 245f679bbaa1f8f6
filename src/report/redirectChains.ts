import type { RedirectRow } from './client/data.js';

/** The engine's own limit is a setting; this one only keeps a report small. */
const MOST_HOPS = 50;

/** Each chain from its first URL, the longest first. `statuses` labels every URL. */
export function redirectChains(targets: Map<string, string>, statuses: Map<string, string>): RedirectRow[] {
  const reached = new Set(targets.values());
  const starts = [...targets.keys()].sort((a, b) => Number(reached.has(a)) - Number(reached.has(b)));
  const shown = new Set<string>();
  const chains: RedirectRow[] = [];
  for (const start of starts) {
    if (shown.has(start)) continue;
    const hops = [start];
    let loops = false;
    for (
      let next = targets.get(start);
      next !== undefined && !loops && hops.length <= MOST_HOPS;
      next = targets.get(next)
    ) {
      loops = hops.includes(next);
      hops.push(next);
    }
    for (const hop of hops) shown.add(hop);
    const end = loops ? 'failed: loop' : (statuses.get(hops[hops.length - 1]) ?? 'waiting');
    chains.push([start, hops.slice(1), hops.length - 1, end]);
  }
  return chains.sort((a, b) => b[2] - a[2]);
}
