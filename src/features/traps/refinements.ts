// Filters and sort orders multiply: each mix links to a dozen more. So they are fetched in step with what they bring.

import type { Row } from '../../model/rows.js';
import { partsOf } from '../../model/url/parts.js';
import { COUNTERS, WAITS, waits } from '../../store/frontier/heldBack.js';
import type { Budget } from '../../store/frontier/Scope.js';
import type { UnitOfWork } from '../../store/frontier/UnitOfWork.js';
import { budget, counter } from './counters.js';
import { nothingNewReason } from './reasons.js';
import { areOfSeries, type UrlPattern } from './urlPattern.js';

/** So many are fetched of one prefix, and so many more for each that has brought new words, or only a new figure. */
export const FIRST_REFINEMENTS = 50;
export const CREDIT = { words: 6, figure: 2 };

const NUMBER = /^\d{1,6}$/;

/** Whether the URL has several parameters and the path of the page that links to it, and is not its next page. */
export function isRefinement({ url, referrer, notes }: Row, { parameters }: UrlPattern): boolean {
  if (referrer === null || parameters.length < 2 || partsOf(referrer).path !== partsOf(url).path) return false;
  const earlier = new Set(partsOf(referrer).parameters.map((pair) => pair.join('=')));
  const changed = parameters.filter((pair) => pair[1] !== '' && !earlier.has(pair.join('=')));
  const isNextPage =
    changed.length === 1 && parameters.length <= 2 && (NUMBER.test(changed[0][1]) || areOfSeries(url, referrer));
  const turnsPage = changed.length === 1 && /^(p|pg|page|paged|start|offset)$/i.test(changed[0][0]);
  // A filtered list that brings nothing may also have no last page.
  return turnsPage ? notes.isWeak === true : !isNextPage;
}

export const refinedCounter = ({ prefix }: UrlPattern): string => counter('refined', prefix);
export const creditCounter = ({ prefix }: UrlPattern): string => counter('credit', prefix);

/** A row past the budget waits while any page is queued, since that may earn more. */
export async function refinementBudgets(
  unit: UnitOfWork,
  rows: Row[],
  patterns: (UrlPattern | undefined)[],
): Promise<Budget[][]> {
  const refining = patterns.map((pattern, at) => (pattern && isRefinement(rows[at], pattern) ? pattern : undefined));
  const names = refining.flatMap((pattern) => (pattern ? [creditCounter(pattern), refinedCounter(pattern)] : []));
  const counts = names.length > 0 ? await unit.transaction.values(COUNTERS, [...new Set(names)]) : undefined;
  return refining.map((pattern, at) => {
    if (!pattern) return [];
    const name = refinedCounter(pattern);
    const most = FIRST_REFINEMENTS + Number(counts?.get(creditCounter(pattern)) ?? 0);
    const isOver =
      waits(rows[at].reason) && !unit.state.tally.states.DISCOVERED && Number(counts?.get(name) ?? 0) >= most;
    return [budget(name, most, isOver ? nothingNewReason(pattern, rows[at].referrer) : WAITS)];
  });
}
