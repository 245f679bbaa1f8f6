// What a refresh would lose of the last run, in pages and in records.

import { isPage } from '../../model/flags.js';
import { isGoneStatus, keepsOldLinks } from '../../model/gaps.js';
import type { Reason } from '../../model/Reason.js';
import { type Row, type StoredCopy, UNREAD } from '../../model/rows.js';
import type { RowTest } from '../../store/frontier/behind.js';
import { isLeftOut, type Unreached } from '../../store/frontier/sweep.js';
import type { UnitOfWork } from '../../store/frontier/UnitOfWork.js';
import { emptiedField } from './emptiedField.js';
import { because } from './reasons.js';

/** So many pages or records may always go. */
const FREE_LOSS = 5;
/** A site that has shrunk below this share is more likely broken, even if it says that the rest is gone. */
const LEAST_SHARE_LEFT = 0.2;

export interface LossPolicy {
  /** The percentage of its pages, or of its records, that a refresh may drop. */
  lossMax: number;
  /** False where a page's error is the job's result, as in a link check. */
  keepsContent: boolean;
}

export interface Loss {
  unit: 'pages' | 'records' | 'assets' | 'values';
  lost: number;
  of: number;
  example: Reason;
}

/** Whether the site turns the request down for good, without saying that the URL is gone on purpose. */
function isRefused({ cause, status }: Row): boolean {
  return cause === 'status' && status !== null && status < 500 && ![408, 410, 429].includes(status);
}

/** How a page that this run has reached has lost what it gave, if it has. */
async function emptying(unit: UnitOfWork, row: Row, { keepsContent }: LossPolicy): Promise<Reason | undefined> {
  const { copy, replaced } = row.notes;
  if (isRefused(row)) return keepsContent ? because('refresh.refused', row.status as number) : undefined;
  if (!copy) return undefined;
  if (isLeftOut(row)) return keepsOldLinks(row) ? undefined : (row.reason ?? undefined);
  if (!replaced) return undefined;
  if (row.cause === 'parse') return row.reason ?? undefined;
  if (copy.redirectTo !== null) {
    await unit.loadKeys([copy.redirectTo]);
    const target = unit.byKey(copy.redirectTo);
    const hasMoved =
      !copy.isDiverted && target?.change !== 'same' && !(keepsContent && isGoneStatus(target?.status ?? null));
    return hasMoved ? undefined : because('refresh.redirected', copy.redirectTo);
  }
  if (replaced.fate === 'moved') return undefined;
  if (copy.recordless && replaced.copy.signature && !replaced.copy.recordless) return because('refresh.noRecords');
  return replaced.fate === 'halved' ? because('refresh.halved') : undefined;
}

/** A feed that a job never read, or a page of which it kept nothing, is no loss to it. */
function gaveContent({ notes }: Row, copy: StoredCopy): boolean {
  return Boolean(copy.records || notes.body || notes.replaced?.body || (copy.signature && !copy.recordless));
}

/** How many of the page's earlier records to compare with. Other settings may well ask for fewer. */
function recordsBefore(old: StoredCopy, copy: StoredCopy | undefined): number {
  const isReadOtherwise = copy?.records && copy.reading !== old.reading && old.reading !== UNREAD;
  return (isReadOtherwise ? copy.records : old.records) ?? 0;
}

/** Undefined for a loss that the policy allows. `isRemoved` tells the pages that the site has confirmed to be gone. */
export async function lossOf(
  unit: UnitOfWork,
  policy: LossPolicy,
  unreached: Unreached & { isRemoved: RowTest },
): Promise<Loss | undefined> {
  const { run, previousRun } = unit.state;
  const pages = { lost: 0, of: 0, removed: 0, refused: 0, added: 0 };
  const examples: Partial<Record<'removed' | 'page' | 'records' | 'asset', Reason>> = {};
  const assets = { lost: 0, of: 0 };
  const records = { lost: 0, of: 0 };
  let isReadAlike = true;
  for await (const rows of unit.allRows()) {
    for (const row of rows) {
      const { copy, replaced, duplicateOf } = row.notes;
      const [old, isReached] = [replaced?.copy ?? copy, row.run === run];
      if (row.run < previousRun || !old || unreached.isGivenUp(row)) continue;
      if (!isPage(row.flags)) {
        if (!isReached || row.change === 'new' || !(row.notes.body || replaced?.body)) continue;
        assets.of++;
        if (!policy.keepsContent || !isRefused(row)) continue;
        assets.lost++;
        examples.asset ??= because('refresh.page', row.url, because('refresh.refused', row.status as number));
        continue;
      }
      if (old.redirectTo !== null || (isReached && row.change === 'new')) {
        records.lost -= copy?.records ?? 0;
        if (copy?.redirectTo === null && (!policy.keepsContent || gaveContent(row, copy))) pages.added++;
        continue;
      }
      if (policy.keepsContent && !gaveContent(row, old)) continue;
      const isSuperseded = unreached.isSuperseded(row);
      const isUnlinked = !isReached && !isSuperseded && !unreached.isHidden(row);
      const isRemoved = (isUnlinked && unreached.isRemoved(row)) || (isReached && row.status === 410);
      const why = isReached ? await emptying(unit, row, policy) : isUnlinked && because('unlinked');
      if (!isSuperseded) pages.of++;
      if (isRemoved) pages.removed++;
      else if (why) pages.lost++;
      if (why && row.cause === 'status' && isReached) pages.refused++;
      if (isRemoved) examples.removed ??= because('refresh.page', row.url, because('refresh.removed'));
      else if (why) examples.page ??= because('refresh.page', row.url, why);

      if (copy && copy.reading !== old.reading && old.reading !== UNREAD) isReadAlike = false;
      if (duplicateOf || isRemoved || !policy.keepsContent) continue;
      const [before, left] = [recordsBefore(old, copy), why || isSuperseded ? 0 : (copy?.records ?? 0)];
      records.of += before;
      records.lost += before - (isReached && copy?.run === run ? (copy.records ?? 0) : left);
      if (left < before)
        examples.records ??= because('refresh.page', row.url, why || because('refresh.fewerRecords', left, before));
    }
  }
  const exceeds = ({ lost, of }: typeof records, free: number): boolean =>
    lost > Math.max(free, (of * policy.lossMax) / 100);
  const { of, removed, refused, added } = pages;
  const left = of - pages.lost - removed + added;
  if (removed > FREE_LOSS && left < of * Math.min(LEAST_SHARE_LEFT, 1 - policy.lossMax / 100)) {
    return { unit: 'pages', lost: pages.lost + removed, of, example: examples.removed as Reason };
  }
  // Even a small site does not refuse most of the pages that it links to.
  const isBroken = exceeds({ ...pages, lost: refused }, Math.min(FREE_LOSS, Math.ceil(of / 2)));
  if (exceeds(pages, FREE_LOSS) || isBroken)
    return { unit: 'pages', lost: pages.lost, of, example: examples.page as Reason };
  if (exceeds(records, FREE_LOSS)) return { unit: 'records', ...records, example: examples.records as Reason };
  if (exceeds(assets, FREE_LOSS)) return { unit: 'assets', ...assets, example: examples.asset as Reason };
  const emptied =
    policy.keepsContent && isReadAlike && unit.state.tally.changes.changed
      ? await emptiedField(unit.transaction)
      : undefined;
  return emptied && exceeds(emptied, FREE_LOSS)
    ? {
        unit: 'values',
        lost: emptied.lost,
        of: emptied.of,
        example: because('refresh.field', emptied.field, emptied.collection),
      }
    : undefined;
}
