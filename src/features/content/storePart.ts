import { matchesType } from '../../model/body/mediaTypes.js';
import { behind, type RowTest } from '../../store/frontier/behind.js';
import { waits } from '../../store/frontier/heldBack.js';
import { NoiseJudge, type Refetched, type Suspect } from '../../store/frontier/NoiseJudge.js';
import type { Budget } from '../../store/frontier/Scope.js';
import type { StorePart, StorePartHost } from '../../store/frontier/StorePart.js';
import type { UnitOfWork } from '../../store/frontier/UnitOfWork.js';
import { Doubts } from './Doubts.js';
import { undoFalseChanges } from './falseChanges.js';
import { judgePages } from './judgePages.js';
import { KindSampler } from './KindSampler.js';
import { because, isSkip } from './reasons.js';
import { FINDINGS, type Setup } from './slots.js';

/** What an earlier run had of the skipped URLs, and of those behind them, is no loss. */
async function givenUp(unit: UnitOfWork): Promise<RowTest | undefined> {
  const { run } = unit.state;
  const skipped: number[] = [];
  for await (const rows of unit.rowsCausedBy(['rule'])) {
    for (const { id, reason, notes } of rows) if (isSkip(reason) && notes.copy) skipped.push(id);
  }
  const marks = await behind(unit, skipped, (row) => row.run !== run);
  const unreached = [...marks.keys()].filter((id) => marks[id]);
  for await (const rows of unit.rowsWith(unreached)) {
    for (const row of rows.filter((each) => each.run !== run)) {
      unit.edit(row);
      row.notes.leftOut = because('content.behind');
    }
  }
  return ({ id, notes }) => marks[id] === 1 || (notes.leftOut !== undefined && notes.copy?.run !== run);
}

export default ({ setup: { collections, types } }: StorePartHost<Setup>): StorePart => {
  const doubts = new Doubts();
  const declared = new WeakMap<UnitOfWork, Set<string>>();
  const part: StorePart = {
    commands: {
      judge: ({ unit }) => judgePages(unit, collections),
      async compare({ unit }, samples: Refetched[]): Promise<Suspect[]> {
        const judge = new NoiseJudge(unit);
        for (const sample of samples) await judge.learn(sample);
        await undoFalseChanges(unit, judge);
        return judge.suspects;
      },
    },
    async visited(commit, visits): Promise<void> {
      await doubts.note(commit, visits);
      const links = visits.flatMap(([, { parseResult }]) => FINDINGS.in(parseResult)?.declared ?? []);
      declared.set(commit.unit, new Set(links.flatMap(([url, type]) => (matchesType(type, types ?? []) ? [] : url))));
    },
  };
  if (!types) return part;
  return {
    ...part,
    givenUp,
    async settle({ unit, scopeCheck, visited }): Promise<void> {
      const ids = await new KindSampler(unit).releasedBy(visited);
      await unit.loadIds(ids);
      const rows = ids.flatMap((id) => unit.byId(id) ?? []).filter(({ reason }) => waits(reason));
      for (const row of await scopeCheck.decide(rows, true)) unit.queue(row);
    },
    async budgets(unit, rows): Promise<(Budget[] | undefined)[]> {
      const refusals = await new KindSampler(unit, declared.get(unit)).refusals(rows);
      return rows.map((row) => {
        const reason = refusals.get(row);
        return reason && [{ counter: 'of no use', most: 0, key: 'content pages', cause: 'rule', reason }];
      });
    },
  };
};
