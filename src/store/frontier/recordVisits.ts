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
  entries.forEach(({ id, position, visit }) => {
    const row = unit.byId(id);
    // Another node was quicker, or the row has been queued again to be read differently.
    if (!row || row.position !== position) return;
    if (applyVisit(unit, row, visit)) outdated.push(id);
    for (const lines of visit.parseResult?.records ?? []) records.push([id, ...lines]);
    visits.push([row, visit]);
  });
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
  const repeats = new Set<Row>();
  for (const [row, { parseResult, copy }] of visits.filter((pair) => pair[1].parseResult?.identity !== undefined)) {
    if (copy && (await isRepeat(unit, row, parseResult?.identity as string))) repeats.add(row);
  }
  visits.forEach(({ 0: row, 1: visit }) => {
    if (repeats.has(row)) return;
    const links = visit.parseResult?.links;
    if (links) (needsSlicing(links) ? slicedFollower : follower).addLinks(row, links, visit.copy !== undefined);
    else if (row.redirectTo !== null || typeof visit.result === 'string') follower.propagate(row);
    if (row.flags & IS_BASE && row.redirectTo?.match(/^https?:/)) {
      state.base = baseAt(row.redirectTo, state.local, state.base);
    }
  });
}
