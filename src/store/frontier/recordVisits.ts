import { baseAt } from '../../model/base.js';
import { IS_BASE } from '../../model/flags.js';
import type { VisitEntry } from '../../model/packedVisits.js';
import type { RecordLines } from '../../model/RecordBuffer.js';
import type { Row } from '../../model/rows.js';
import type { Visit } from '../../model/Visit.js';
import { applyVisit } from './applyVisit.js';
import type { LinkFollower } from './LinkFollower.js';
import { isRepeat } from './repeats.js';
import { needsSlicing, type SlicedLinkFollower } from './SlicedLinkFollower.js';
import type { UnitOfWork } from './UnitOfWork.js';

/** Gives each row its visit's result and records. Returns the visits that still count. */
export async function storeVisits(unit: UnitOfWork, entries: VisitEntry[]): Promise<[Row, Visit][]> {
  const outdated: number[] = [];
  const records: [number, ...RecordLines][] = [];
  const visits: [Row, Visit][] = [];
  await unit.loadIds(entries.map(({ id }) => id));
  for (const { id, position, visit } of entries) {
    const row = unit.byId(id);
    // Another node was quicker, or the row has been queued again to be read differently.
    if (!row || row.position !== position) continue;
    if (applyVisit(unit, row, visit)) outdated.push(id);
    for (const lines of visit.parseResult?.records ?? []) records.push([id, ...lines]);
    visits.push([row, visit]);
  }
  if (outdated.length > 0) await unit.transaction.removeContents(outdated);
  if (records.length > 0) await unit.transaction.insertRecords(records);
  return visits;
}

/** Offers each visit's links, stored links or redirect to the followers. A redirect of the base URL moves the base. */
export async function offerLinks(
  unit: UnitOfWork,
  visits: [Row, Visit][],
  follower: LinkFollower,
  slicedFollower: SlicedLinkFollower,
): Promise<void> {
  const { state } = unit;
  for (const [row, visit] of visits) {
    const { links, identity } = visit.parseResult ?? {};
    if (identity !== undefined && visit.copy && (await isRepeat(unit, row, identity))) continue;
    if (links) (needsSlicing(links) ? slicedFollower : follower).addLinks(row, links, visit.copy !== undefined);
    else if (row.redirectTo !== null || typeof visit.result === 'string') follower.propagate(row);
    if (row.flags & IS_BASE && row.redirectTo?.match(/^https?:/)) {
      state.base = baseAt(row.redirectTo, state.local, state.base);
    }
  }
}
