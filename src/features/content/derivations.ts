import type { Row } from '../../model/rows.js';
import type { UnitOfWork } from '../../store/frontier/UnitOfWork.js';
import { derivedKind, sourcesOf } from './kinds.js';

/** The page from whose address a URL is made, and the pattern by which. */
export interface Derivation {
  of: string;
  kind: string;
}

export async function derivationsOf(unit: UnitOfWork, rows: Row[]): Promise<(Derivation | undefined)[]> {
  const sources = rows.map(({ url, referrer }) => sourcesOf(url, referrer));
  await unit.loadKeys(rows.flatMap(({ referrer }, at) => sources[at].filter((url) => url !== referrer)));
  return rows.map(({ url, referrer, hops }, at) => {
    for (const of of sources[at]) {
      const source = unit.byKey(of);
      const isKnown = of === referrer ? hops === 0 : source?.run === unit.state.run && source.redirectTo === null;
      const kind = isKnown ? derivedKind(url, of) : undefined;
      if (kind !== undefined) return { of, kind };
    }
    return undefined;
  });
}
