import { RESOURCE, type RedirectRow } from './client/data.js';
import type { RunResources } from './RunResources.js';

/** The engine's own limit is a setting; this one only keeps a report small. */
const MOST_HOPS = 50;

/** Each chain from its first URL, the longest first. */
export function redirectChains(resources: RunResources): RedirectRow[] {
  const { rows, redirects } = resources;
  const targets = new Map([...redirects].map(([from, to]) => [rows[from][RESOURCE.url], resources.short(to)]));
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
    const end = loops
      ? 'failed: loop'
      : (rows[resources.indexOf(hops[hops.length - 1]) ?? -1]?.[RESOURCE.status] ?? 'waiting');
    chains.push([start, hops.slice(1), hops.length - 1, end]);
  }
  return chains.sort(([, , a], [, , b]) => b - a);
}
