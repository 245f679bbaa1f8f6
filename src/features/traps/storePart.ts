import { IN_SITEMAP, STARTING_POINT, WITH_DATA } from '../../model/flags.js';
import type { Row } from '../../model/rows.js';
import type { Visit } from '../../model/Visit.js';
import { WAITS } from '../../store/frontier/heldBack.js';
import { NoiseJudge, type Refetched } from '../../store/frontier/NoiseJudge.js';
import type { Budget } from '../../store/frontier/Scope.js';
import type { StorePart, StorePartHost } from '../../store/frontier/StorePart.js';
import { budget } from './counters.js';
import { type JudgedPage, NoveltyCheck } from './NoveltyCheck.js';
import { ParameterCheck } from './ParameterCheck.js';
import { isTrapReason } from './reasons.js';
import { refinementBudgets } from './refinements.js';
import { STATEMENTS } from './slots.js';
import { type UrlPattern, urlPatternOf } from './urlPattern.js';

function judgedPage([row, { parseResult, copy }]: [Row, Visit]): JudgedPage | [] {
  const statements = copy && row.notes.request?.digest === undefined ? STATEMENTS.in(parseResult) : undefined;
  const pattern = statements && urlPatternOf(row.url, row.depth);
  return statements && pattern ? { row, pattern, statements } : [];
}

function patternToJudge({ url, site, depth, flags }: Row): UrlPattern | undefined {
  return site === '' || flags & (STARTING_POINT | IN_SITEMAP | WITH_DATA) ? undefined : urlPatternOf(url, depth);
}

/** URLs that an earlier run fetched are always fetched, and before those that it left out, or each run would add some. */
function afterEarlierRun({ reason, notes }: Row, budgets: Budget[]): Budget[] {
  if (notes.copy) return budgets.map((each) => ({ ...each, most: Number.POSITIVE_INFINITY }));
  const wasLeftOut = reason === null && isTrapReason(notes.decisions.at(-1)?.[3]);
  return wasLeftOut ? [budget('left out before', 0, WAITS), ...budgets] : budgets;
}

export default ({ tell }: StorePartHost): StorePart => {
  const [novelty, parameters] = [new NoveltyCheck(), new ParameterCheck()];
  return {
    commands: {
      async noise({ unit }, refetched: Refetched): Promise<boolean> {
        const judge = new NoiseJudge(unit);
        const isSettled = await judge.learn(refetched);
        await novelty.discountNoise(unit, refetched.site, await judge.noiseOf(refetched.site));
        return isSettled;
      },
    },
    catchUp: (store, state) => novelty.index.catchUp(store, state),
    async visited(commit, visits): Promise<void> {
      const pages = visits.flatMap(judgedPage);
      if (pages.length === 0) return;
      const suspects = await novelty.learn(commit.unit, pages);
      await parameters.learn(commit, pages);
      for (const noisy of suspects) commit.afterwards.push(() => void tell(noisy).catch(() => undefined));
    },
    async budgets(unit, rows): Promise<(Budget[] | undefined)[]> {
      const patterns = rows.map(patternToJudge);
      if (!patterns.some(Boolean)) return [];
      const barren = await novelty.budgetsOf(unit, rows, patterns);
      const refined = await refinementBudgets(unit, rows, patterns);
      const idle = await parameters.budgetsOf(unit, rows, patterns);
      return rows.map((row, at) => patterns[at] && afterEarlierRun(row, [...barren[at], ...idle[at], ...refined[at]]));
    },
  };
};
