import type { Counts } from '../api/events.js';
import type { Cause, ResourceState } from '../api/records.js';
import { isFailedProbe, isPage, LISTED } from './flags.js';
import type { Reason } from './Reason.js';
import { reasonKey } from './Reason.js';
import { because } from './reasons.js';
import type { ByReason, Row, Tally } from './rows.js';

const NAMED_IN_SUMMARY: (Cause | null)[] = ['limit', 'trap', 'redirects', 'size', 'wait', 'private', 'crash'];
const LEFT_OUT: ResourceState[] = ['FETCH_IGNORED', 'FETCH_FORBIDDEN', 'PARSE_IGNORED'];
const MOST_NAMED = 200;

export function emptyTally(): Tally {
  return {
    states: {},
    changes: {},
    limits: {},
    leftOut: {},
    shells: {},
    listed: { answered: 0, failed: 0 },
    blockedCopies: 0,
    pages: 0,
    pagesHad: 0,
    assetsHad: 0,
    barePages: 0,
    accepted: 0,
  };
}

/** Adds a row to the totals, or with -1 takes it off. */
export function count(tally: Tally, row: Row, sign: 1 | -1): void {
  if (isFailedProbe(row)) return;
  const { state, change, cause, reason, mime } = row;
  tally.states[state] = (tally.states[state] ?? 0) + sign;
  if (change) tally.changes[change] = (tally.changes[change] ?? 0) + sign;
  if (row.flags & LISTED) countListed(tally, row, sign);
  if (cause === null || state === 'PARSE_IGNORED') countHad(tally, row, sign);
  if (mime === 'text/html' && !state.startsWith('FETCH_')) tally.pages += sign;
  if (state === 'PARSED' && row.notes.copy?.signature?.shell && row.grant === 'full' && isPage(row.flags)) {
    countIn(tally.shells, ['shell'], row, sign);
  }
  if (state === 'PARSED' && row.notes.leftOut) countIn(tally.leftOut, row.notes.leftOut, row, sign);
  if (reason === null) return;
  if (NAMED_IN_SUMMARY.includes(cause)) countIn(tally.limits, reason, row, sign);
  else if (LEFT_OUT.includes(state)) {
    countIn(tally.leftOut, cause === 'robots' ? because('robots') : reason, row, sign);
  } else if (cause === 'wall' && row.notes.copy) {
    tally.blockedCopies += sign;
  }
}

function countHad(tally: Tally, { grant, status, flags, notes }: Row, sign: 1 | -1): void {
  if (grant !== 'full' || status === null || status >= 300) return;
  if (isPage(flags)) tally.pagesHad += sign;
  else tally.assetsHad += sign;
  if (notes.copy?.signature?.look !== undefined) tally.barePages += sign;
}

function countIn(totals: ByReason, reason: Reason, { url }: Row, sign: 1 | -1): void {
  const key = reasonKey(reason);
  if (Object.hasOwn(totals, key)) {
    totals[key].count += sign;
    if (totals[key].count <= 0) delete totals[key];
  } else if (sign > 0 && Object.keys(totals).length < MOST_NAMED) {
    totals[key] = { count: 1, example: url.slice(0, 200) };
  }
}

export function countsOf({ states }: Tally): Counts {
  const of = (...names: (keyof Tally['states'])[]): number => names.reduce((sum, name) => sum + (states[name] ?? 0), 0);
  const visited = of('FETCHED', 'PARSE_IGNORED', 'PARSE_ERROR', 'PARSED');
  const notVisited = of('DISCOVERED', 'FETCH_IGNORED', 'FETCH_FORBIDDEN', 'FETCH_ERROR');
  return {
    known: visited + notVisited,
    visited,
    notVisited,
    parsed: of('PARSED'),
    ignoredForFetching: of('FETCH_IGNORED'),
    ignoredForParsing: of('PARSE_IGNORED'),
    fetchErrors: of('FETCH_ERROR'),
    parseErrors: of('PARSE_ERROR'),
    forbidden: of('FETCH_FORBIDDEN'),
    unvisited: of('DISCOVERED'),
  };
}

/** Whether a listed URL has led to this response, directly or by its redirects. */
export function answersListed({ flags, redirectTo, state }: Row): boolean {
  return (flags & LISTED) !== 0 && redirectTo === null && state !== 'DISCOVERED' && !state.startsWith('FETCH_');
}

function countListed(tally: Tally, row: Row, sign: 1 | -1): void {
  if (answersListed(row)) tally.listed.answered += sign;
  else if (row.state === 'FETCH_ERROR' || row.state === 'FETCH_FORBIDDEN') {
    tally.listed.failed += sign;
    if (sign > 0 && tally.listed.failed === 1)
      tally.listed.example = { url: row.url.slice(0, 200), reason: row.reason };
  }
}
