import type { Change } from '../../api/records.js';
import { isGoneStatus } from '../../model/gaps.js';
import { isSequenced } from '../../model/requests.js';
import { type Result, type Row, resultOf, type StoredCopy } from '../../model/rows.js';
import type { Visit } from '../../model/Visit.js';
import type { UnitOfWork } from './UnitOfWork.js';

const TEMPORARY_REDIRECTS: (number | null)[] = [302, 303, 307];

function divertsPage(old: StoredCopy | undefined, { status }: Result): boolean {
  return (
    old !== undefined && TEMPORARY_REDIRECTS.includes(status) && (old.redirectTo === null || old.isDiverted === true)
  );
}

function changeBetween(old: StoredCopy | undefined, copy: StoredCopy): Change {
  if (!old) return 'new';
  const sameResponse = old.status === copy.status && old.redirectTo === copy.redirectTo;
  if (copy.redirectTo !== null) return sameResponse ? 'same' : 'changed';
  const sameBody =
    old.checksum !== undefined && copy.checksum !== undefined
      ? old.checksum === copy.checksum && old.size === copy.size
      : old.etag === copy.etag && old.lastModified === copy.lastModified && old.size === copy.size;
  const hashesDiffer = old.hash !== undefined && copy.hash !== undefined && old.hash !== copy.hash;
  return sameResponse && sameBody && !hashesDiffer ? 'same' : 'changed';
}

function reuseCopy(row: Row, copy: StoredCopy, confirmed: boolean): void {
  Object.assign(row, resultOf(copy));
  copy.run = row.run;
  if (confirmed) copy.fetchedAt = Date.now();
  row.change ??= 'same';
}

function copyOf(
  row: Row,
  result: Result,
  found: NonNullable<Visit['copy']>,
  parseResult: Visit['parseResult'],
): StoredCopy {
  return {
    state: result.state,
    status: result.status,
    mime: result.mime,
    size: result.size,
    redirectTo: result.redirectTo,
    reason: result.reason,
    cause: result.cause,
    run: row.run,
    fetchedAt: Date.now(),
    reading: found.reading,
    checksum: found.checksum,
    hash: parseResult?.hash,
    encoding: parseResult?.encoding,
    etag: found.etag,
    lastModified: found.lastModified,
    redirectFragment: found.redirectFragment,
    malformed: parseResult?.malformed,
    malformedBase: parseResult?.malformedBase,
    signature: parseResult?.signature,
    recordless: parseResult?.recordless,
    records: parseResult?.recordCount,
  };
}

function keepReplaced({ state }: UnitOfWork, { notes }: Row, copy: StoredCopy | undefined): void {
  if (copy && state.previousRun > 0) notes.replaced ??= { copy, body: notes.body };
}

/**
 * Writes a visit into its row, and returns whether the row's stored links and records are now out of date. Only a good
 * response within the limits, a 404 or a 410 outdates them: they are kept through any other failure.
 */
export function applyVisit(unit: UnitOfWork, row: Row, visit: Visit): boolean {
  const { result } = visit;
  const { notes } = row;
  const old = notes.copy;
  unit.edit(row);
  row.position = null;
  row.timeMs = visit.timeMs ?? null;
  notes.cookies = visit.cookies;
  if (visit.decisions?.length) {
    const own = notes.decisions.filter(([stage, source]) => stage === 'spider' && source !== 'robots.txt');
    notes.decisions = [...own, ...visit.decisions];
  }
  if (typeof result === 'string') {
    reuseCopy(row, old as StoredCopy, result === 'unchanged');
    return false;
  }
  Object.assign(row, result);
  if (visit.copy) {
    notes.copy = copyOf(row, result, visit.copy, visit.parseResult);
    notes.leftOut = undefined;
    if (divertsPage(old, result)) notes.copy.isDiverted = true;
    const change = changeBetween(old, notes.copy);
    if (change !== 'same' || result.cause !== null) keepReplaced(unit, row, old);
    row.change ??= change;
    // A view state can be larger than its page, and the next run gets a new one.
    if (notes.request && isSequenced(notes.request) && result.state === 'PARSED' && !visit.body)
      notes.request.body = undefined;
  } else if (old && isGoneStatus(result.status)) {
    keepReplaced(unit, row, old);
    notes.copy = undefined;
    row.change = 'gone';
  } else if (old || result.cause === 'wall') {
    unit.dropBody(row, visit.body);
    return false;
  }
  unit.setBody(row, visit.body);
  return old !== undefined && result.cause !== 'size';
}
