import { isPage } from '../model/flags.js';
import type { Row } from '../model/rows.js';
import { namesLogin } from '../walls/notices.js';
import { type Replacement, sameness, samePageIn } from '../walls/samePage.js';
import { LOGIN_REDIRECT, SAME_PAGE } from '../walls/signs.js';
import { restore } from './restore.js';
import type { UnitOfWork } from './UnitOfWork.js';

const MOST_HOPS = 5;

async function leadsToLogin(unit: UnitOfWork, { notes }: Row): Promise<boolean> {
  let { copy } = notes;
  const was = notes.replaced?.copy.traits;
  if (!copy?.redirectTo || was?.shows === 'login') return false;
  let url = copy.redirectTo;
  for (let hops = 0; copy?.redirectTo && hops < MOST_HOPS; hops++) {
    url = copy.redirectTo;
    await unit.loadKeys([url]);
    copy = unit.byKey(url)?.notes.copy;
  }
  // A login on another site is not fetched.
  if (!copy) return notes.copy?.detour === true && namesLogin(url);
  return (
    (copy.traits?.shows === 'login' || copy.traits?.notice === true) && (notes.copy?.detour === true || namesLogin(url))
  );
}

/** Takes back the answers of a refresh that are seen to be walls only beside the other answers. */
export async function findWalls(unit: UnitOfWork): Promise<void> {
  const logins: number[] = [];
  const replacements: Replacement[] = [];
  for await (const rows of unit.allRows()) {
    for (const row of rows) {
      const { copy, replaced } = row.notes;
      if (!copy || replaced?.copy.redirectTo !== null || row.run !== unit.state.run || row.grant !== 'full') continue;
      if (await leadsToLogin(unit, row)) logins.push(row.id);
      else if (copy.traits || isPage(row.flags)) replacements.push(...sameness(row.id, replaced.copy, copy));
    }
  }
  for (const [ids, reason] of [
    [logins, LOGIN_REDIRECT],
    [samePageIn(replacements, unit.state.tally.pages ?? 0), SAME_PAGE],
  ] as const) {
    const wall = { state: 'FETCH_ERROR', cause: 'wall', reason, redirectTo: null } as const;
    for await (const rows of unit.rowsWith(ids)) await restore(unit, rows, wall);
  }
}
