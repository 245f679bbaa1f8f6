import type { Site } from '../../config/sites/Sites.js';

/** Also the most nodes that one site spreads over. */
const MOST_LANES = 16;

/**
 * A site's waiting rows are dealt into lanes by position, and so are the fetches that it allows at once. Whoever leases
 * a lane gets both, so the leases alone keep the site's concurrency.
 */
export interface Lane {
  site: string;
  index: number;
  /** No row of the lane up to this position is waiting. Only an optimisation: 0 is always right. */
  after: number;
}

/** A local folder takes each node's own number of spiders, and nodes may differ in that. */
export function laneCount(site: Site): number {
  return site.local ? MOST_LANES : Math.min(MOST_LANES, site.settings.spiders);
}

/** How many of the site's concurrent requests the lane's holder may make. */
export function slotsOf(site: Site, index: number): number {
  const count = laneCount(site);
  const share = Math.ceil((site.settings.spiders - index) / count);
  return index < count ? Math.max(1, share) : 0;
}

export function lanesOfPositions(site: Site, positions: Iterable<number>): Lane[] {
  const indexes = new Set<number>();
  for (const position of positions) indexes.add(position % laneCount(site));
  return [...indexes].map((index) => ({ site: site.key, index, after: 0 }));
}

export function allLanes(site: Site): Lane[] {
  return lanesOfPositions(site, new Array(laneCount(site)).keys());
}
