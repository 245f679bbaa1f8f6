import type { PageFault } from '../pageRecords.js';
import { type Elements, isHidden } from './elements.js';

/** A page with more is reported for these, since its template is at fault. */
const MOST_IDS = 10;

/** As for a screen reader's user, the first heading may have any level. */
export function* skippedHeadings({ headings }: Elements): Iterable<PageFault> {
  const levels = headings.filter((heading) => !isHidden(heading)).map(({ name }) => Number(name[1]));
  const at = levels.findIndex((level, index) => level > levels[index - 1] + 1);
  if (at >= 0) yield ['heading-skipped', `an <h${levels[at]}> follows an <h${levels[at - 1]}>`];
}

export function* repeatedIds({ ids }: Elements): Iterable<PageFault> {
  const seen = new Set<string>();
  const repeated = new Set(ids.filter((id) => seen.size === seen.add(id).size));
  for (const id of [...repeated].slice(0, MOST_IDS))
    yield ['id-duplicate', `several elements have the id "${id.slice(0, 100)}"`];
}
