import type { Row } from '../../model/rows.js';
import { type Packed, whole } from '../../model/threads/packed.js';
import type { Budget } from './Scope.js';

/** A row to decide on. `onSite` names the counter of its site, and `variants` that of its path if it has a query. */
export interface ScopeQuery extends Pick<Row, 'url' | 'site' | 'depth' | 'hops' | 'flags' | 'referrer' | 'grant'> {
  onSite: string;
  variants: string | undefined;
  budgets: Budget[] | undefined;
}

export function packQuery(query: ScopeQuery): Packed {
  const { url, site, depth, hops, flags, referrer, grant, onSite, variants, budgets } = query;
  return [url, site, depth, hops, flags, referrer, grant, onSite, variants, budgets];
}

// biome-ignore format: to be compared by eye with the list above
export function unpackQuery(values: Packed): ScopeQuery {
  return whole<ScopeQuery>({ url: values[0], site: values[1], depth: values[2], hops: values[3], flags: values[4],
    referrer: values[5], grant: values[6], onSite: values[7], variants: values[8], budgets: values[9] });
}
