import { ON_LISTED_SITE } from '../../model/flags.js';
import { reasonKey } from '../../model/Reason.js';
import { NO_RESULT, type Row } from '../../model/rows.js';
import type { Remote } from '../../model/threads/rpc.js';
import { variantPrefix } from '../../model/url/shape.js';
import { COUNTERS, holdBack, waits } from './heldBack.js';
import type { Budget, Scope, ScopeDecision } from './Scope.js';
import { packQuery, type ScopeQuery } from './ScopeQuery.js';
import type { StorePart } from './StorePart.js';
import type { UnitOfWork } from './UnitOfWork.js';

/** Longer prefixes are over any sensible URL limit, and would not fit an index. */
const MOST_PREFIX_LENGTH = 1000;

export type RemoteScope = Remote<Pick<Scope, 'decide'>>;

function queryOf({ url, site, depth, hops, flags, referrer, grant }: Row, budgets: Budget[] | undefined): ScopeQuery {
  const prefix = site === '' ? undefined : variantPrefix(url);
  const onSite = `site ${site.slice(0, MOST_PREFIX_LENGTH)}`;
  const variants = prefix && `variants ${prefix.slice(0, MOST_PREFIX_LENGTH)}`;
  return { url, site, depth, hops, flags, referrer, grant, onSite, variants, budgets };
}

/** Asks the main thread for scope decisions, and stores them with the counts that later decisions rest on. */
export class ScopeCheck {
  /** The first row of each site that this run has met. */
  readonly newSites: Row[] = [];
  /** The rows that were left out, or left out for a new reason. */
  readonly refused = new Set<Row>();

  constructor(
    private readonly unit: UnitOfWork,
    private readonly scope: RemoteScope,
    private readonly parts: StorePart[],
  ) {}

  /**
   * A row keeps what it has been granted, unless `anew` is set. Resolves to the rows that were granted more, for the
   * caller to queue.
   */
  async decide(rows: Row[], anew: boolean): Promise<Set<Row>> {
    const granted = new Set<Row>();
    if (rows.length === 0) return granted;
    const { transaction, state } = this.unit;
    const budgets = await this.#budgetsOf(rows);
    const queries = rows.map((row, index) => queryOf(row, budgets[index]));
    const names = new Set(queries.map(({ onSite }) => onSite));
    queries.forEach(({ variants, budgets }) => {
      if (variants) names.add(variants);
      if (budgets) for (const { counter } of budgets) names.add(counter);
    });
    const stored = await transaction.values(COUNTERS, [...names]);
    const before = { inAll: state.tally.accepted, byName: new Map([...stored].map(([name, text]) => [name, +text])) };
    const [scopeDecisions, { inAll, byName }] = await this.scope.decide(
      queries.map(packQuery),
      state.base,
      before,
      anew,
    );
    state.tally.accepted = inAll;
    await transaction.saveValues(COUNTERS, new Map([...byName].map(([name, count]) => [name, String(count)])));
    rows.forEach((row, index) => {
      const scopeDecision = scopeDecisions[index];
      const { onSite } = queries[index];
      if (row.site !== '' && !stored.has(onSite) && names.delete(onSite)) this.newSites.push(row);
      if (!scopeDecision) return;
      this.unit.edit(row);
      row.grant = scopeDecision.grant;
      if (scopeDecision.onListedSite) row.flags |= ON_LISTED_SITE;
      row.notes.decisions = scopeDecision.decisions;
      if (scopeDecision.refusal) this.#refuse(row, scopeDecision.refusal);
      else granted.add(row);
    });
    const heldBack = rows.filter((_, index) => waits(scopeDecisions[index]?.refusal?.reason)).map(({ id }) => id);
    if (heldBack.length > 0) await holdBack(this.unit, heldBack);
    return granted;
  }

  async #budgetsOf(rows: Row[]): Promise<(Budget[] | undefined)[]> {
    const all: (Budget[] | undefined)[] = [];
    for (const part of this.parts) {
      (await part.budgets?.(this.unit, rows))?.forEach((budgets, index) => {
        if (budgets?.length) all[index] = [...(all[index] ?? []), ...budgets];
      });
    }
    return all;
  }

  #refuse(row: Row, { forbidden, cause, reason }: NonNullable<ScopeDecision['refusal']>): void {
    if (reasonKey(row.reason) !== reasonKey(reason) && !waits(reason)) this.refused.add(row);
    const state = forbidden ? 'FETCH_FORBIDDEN' : 'FETCH_IGNORED';
    Object.assign(row, NO_RESULT, { state, cause, reason, position: null });
  }
}
