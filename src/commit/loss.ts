import { isBlindSpot, isDivertedBase } from '../model/blindSpots.js';
import { isPage } from '../model/flags.js';
import type { CrawlState, Row } from '../model/rows.js';
import { behind, type RowTest } from './behind.js';
import type { UnitOfWork } from './UnitOfWork.js';

/** A page that has lost three quarters of its size, and this many bytes, has lost its content. */
const LEAST_LOST_BYTES = 400;

export function isLeftOut({ grant, cause }: Row): boolean {
  return grant === 'none' || cause === 'robots' || cause === 'private';
}

/** Whether an error or a limit kept this run from a page that it had, whose stored links are still there. */
function hidesLinks(row: Row): boolean {
  return row.notes.copy !== undefined && !isDivertedBase(row) && (row.cause === 'trap' || isBlindSpot(row));
}

/** By id, 1 for the rows that lie behind a page that failed. That failure is told, so they are no loss. */
async function behindFailures(unit: UnitOfWork): Promise<Uint8Array> {
  const { run } = unit.state;
  const failed: number[] = [];
  for await (const rows of unit.allRows()) {
    for (const row of rows) if (row.run === run && hidesLinks(row)) failed.push(row.id);
  }
  return behind(unit, failed, (row) => row.run !== run);
}

/** How a page that this run has reached has lost what it gave, if it has. */
async function emptying(unit: UnitOfWork, row: Row): Promise<string | undefined> {
  const { copy, replaced } = row.notes;
  if (!copy) return undefined;
  if (isLeftOut(row)) return row.cause === 'trap' || isBlindSpot(row) ? undefined : (row.reason ?? undefined);
  if (!replaced) return undefined;
  if (row.cause === 'parse') return row.reason ?? undefined;
  if (copy.redirectTo !== null) {
    await unit.loadKeys([copy.redirectTo]);
    const hasMoved = !copy.detour && unit.byKey(copy.redirectTo)?.change !== 'same';
    return hasMoved ? undefined : `it redirects to ${copy.redirectTo}`;
  }
  if (copy.recordless && replaced.copy.traits && !replaced.copy.recordless) return 'it gives no records any more';
  const [before, size] = [replaced.copy.size ?? 0, copy.size ?? Number.POSITIVE_INFINITY];
  return size < before / 4 && before - size >= LEAST_LOST_BYTES
    ? `it has shrunk from ${before} to ${size} bytes`
    : undefined;
}

/** The pages of the last run that this one has lost without a 404 or 410. The example is one that gave something. */
export async function lossOf(unit: UnitOfWork, mayGo: RowTest): Promise<NonNullable<CrawlState['loss']>> {
  const { run, previousRun } = unit.state;
  const loss = { lost: 0, pages: 0, example: '' };
  const hidden = await behindFailures(unit);
  for await (const rows of unit.allRows()) {
    for (const row of rows) {
      const old = row.notes.replaced?.copy ?? row.notes.copy;
      const isNew = row.change === 'new' && row.run === run;
      if (old?.redirectTo !== null || isNew || row.run < previousRun || !isPage(row.flags) || mayGo(row)) continue;
      loss.pages++;
      const unreached = hidden[row.id] ? undefined : 'nothing links to it any more';
      const why = row.run === run ? await emptying(unit, row) : unreached;
      if (why === undefined) continue;
      loss.lost++;
      if (!old.recordless || row.notes.body) loss.example ||= `${row.url} (${why})`;
    }
  }
  return loss;
}
