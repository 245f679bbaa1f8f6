import type { Noise } from '../../html/signature/Noise.js';
import { queuedRequestOf } from '../../model/QueuedRequest.js';
import type { Row, StoredCopy } from '../../model/rows.js';
import { COUNTERS } from '../../store/frontier/heldBack.js';
import { NoiseJudge } from '../../store/frontier/NoiseJudge.js';
import type { Budget } from '../../store/frontier/Scope.js';
import type { UnitOfWork } from '../../store/frontier/UnitOfWork.js';
import { budget, counter } from './counters.js';
import { linesOf } from './lines.js';
import { NoveltyIndex } from './NoveltyIndex.js';
import { nothingNewReason } from './reasons.js';
import { CREDIT, creditCounter, FIRST_REFINEMENTS, isRefinement, refinedCounter } from './refinements.js';
import { type NoisyPage, SAID, type Statements } from './slots.js';
import { areOfSeries, type UrlPattern, urlPatternOf } from './urlPattern.js';

/** How many weak links are followed since the last novel page: for one pattern, and for all patterns of one prefix. */
const PATTERN_BUDGET = 30;
const PREFIX_BUDGET = 70;
/**
 * So many more may lead from a page to the next of its series, which may only have a dull stretch. A site's calendars
 * share one such budget, since months, weeks and days may each have a prefix.
 */
const [SERIES_BUDGET, CALENDARS_BUDGET] = [200, 120];
/** A page with no more new lines may owe them to noise. */
const MOST_THIN_LINES = 12;
/** After so many pages that link on within their prefix, a thin one is suspect; sooner, if it has many such links. */
const [FIRST_SUSPICION, FIRST_IF_BRANCHING, SUSPICION_STEP] = [30, 2, 6];

const MOST_FIGURE_LINES = 3;
const MOST_PREFIXES = 1000;
const MOST_THIN_PAGES = 1000;

export interface JudgedPage {
  row: Row;
  pattern: UrlPattern;
  statements: Statements;
}

/** A count of results or a clock is a line or two with a figure. */
function creditFor(novel: number[]): number {
  return novel.length > MOST_FIGURE_LINES || novel.some((line) => (line & 1) === 0) ? CREDIT.words : CREDIT.figure;
}

const barrenCounters = ({ key, prefix }: UrlPattern): string[] => [counter('barren', key), counter('barren', prefix)];

function seriesCounter(site: string, { isCalendar, prefix }: UrlPattern): string {
  return counter('series', isCalendar ? site : prefix);
}

/** Finds the pages that bring nothing new, and keeps the URLs that only they lead to within budgets. */
export class NoveltyCheck {
  readonly index = new NoveltyIndex();
  /** By prefix, its earliest pages since the last suspicion. They are the likeliest to show a clock's tick. */
  readonly #earliest = new Map<string, NoisyPage[]>();

  /** The prefixes whose pages link to many dates. They look far ahead without a further budget. */
  readonly #branching = new Set<string>();

  /** The latest pages with few new lines, each with the keys of those lines' pieces. */
  readonly #thin: { id: number; site: string; keys: number[] }[] = [];

  /** Marks the pages whose links are weak. Answers with groups of pages to fetch again. */
  async learn(unit: UnitOfWork, pages: JudgedPage[]): Promise<NoisyPage[][]> {
    const judge = new NoiseJudge(unit);
    const names = pages.flatMap(({ pattern }) => [
      ...barrenCounters(pattern),
      counter('linked', pattern.prefix),
      creditCounter(pattern),
    ]);
    const counts = await unit.transaction.values(COUNTERS, [...new Set(names)]);
    const [fresh, suspects]: [Set<number>, NoisyPage[][]] = [new Set(), []];
    await unit.loadKeys(pages.flatMap(({ row }) => (areOfSeries(row.url, row.referrer) && row.referrer) || []));
    for (const page of pages) {
      const { row, pattern } = page;
      if (page.statements.branches && this.#branching.size < MOST_PREFIXES) this.#branching.add(pattern.prefix);
      const lines = this.#linesOf(unit, page, await judge.noiseOf(row.site));
      const novel = lines.filter((line) => !this.index.has(line) && !fresh.has(line));
      for (const line of novel) fresh.add(line);
      (row.notes.copy as StoredCopy).hasWeakLinks = novel.length === 0 || undefined;
      if (novel.length > 0 && novel.length <= MOST_THIN_LINES)
        this.#noteThin(page, novel, await judge.noiseOf(row.site));
      const source = row.referrer === null ? undefined : urlPatternOf(row.referrer, row.depth - 1);
      if (novel.length > 0) this.#renew(row, row.notes.isWeak && source ? [pattern, source] : [pattern], counts);
      if (source?.prefix !== pattern.prefix) continue;
      const credit = novel.length > 0 && isRefinement(row, pattern) ? creditFor(novel) : 0;
      if (credit) counts.set(creditCounter(pattern), String(Number(counts.get(creditCounter(pattern)) ?? 0) + credit));
      const isThin = novel.length > 0 && novel.length <= MOST_THIN_LINES;
      const noisy = this.#suspect(page, isThin, counts);
      if (noisy && (await judge.mayRefetch(row))) suspects.push(noisy);
    }
    await this.index.save(unit, fresh);
    await unit.transaction.saveValues(COUNTERS, counts);
    return suspects;
  }

  /** Once a site's noise is known: marks the pages that owed all their news to it. */
  async discountNoise(unit: UnitOfWork, site: string, noise: Noise): Promise<void> {
    const pages = this.#thin.filter((page) => page.site === site && page.keys.every((key) => noise.has(key)));
    for await (const rows of unit.rowsWith(pages.map(({ id }) => id))) {
      for (const row of rows) {
        unit.edit(row);
        if (row.notes.copy) row.notes.copy.hasWeakLinks = true;
      }
    }
  }

  #noteThin({ row: { id, site }, pattern, statements }: JudgedPage, novel: number[], noise: Noise): void {
    const keys = linesOf(statements, noise, pattern.prefix).flatMap(({ hash, keys }) =>
      novel.includes(hash) ? keys : [],
    );
    if (keys.length > 0 && this.#thin.push({ id, site, keys }) > MOST_THIN_PAGES * 2)
      this.#thin.splice(0, MOST_THIN_PAGES);
  }

  /** One figure a day soon repeats itself, so the step from the page before counts as a line too. */
  #linesOf(unit: UnitOfWork, { row, pattern, statements }: JudgedPage, noise: Noise): number[] {
    const lines = linesOf(statements, noise, pattern.prefix).map(({ hash }) => hash);
    const said = SAID.put(
      row.notes.copy as StoredCopy,
      lines.reduce((sum, line) => (sum + line) | 0, 0),
    );
    const before = areOfSeries(row.url, row.referrer)
      ? SAID.in(unit.byKey(row.referrer as string)?.notes.copy)
      : undefined;
    return before === undefined || before === said
      ? lines
      : [...lines, ((Math.imul(before, 0x01000193) + said) >> 1) | 1];
  }

  #renew({ site }: Row, patterns: UrlPattern[], counts: Map<string, string>): void {
    for (const pattern of patterns) {
      const names = barrenCounters(pattern);
      // The series has earned back what it spent.
      if (Number(counts.get(names[0])) > PATTERN_BUDGET) names.push(seriesCounter(site, pattern));
      for (const name of names) counts.set(name, '0');
    }
  }

  /** Counts a page that its own prefix has led to. Answers with pages to fetch again, if it is time for that. */
  #suspect(
    { row, pattern, statements }: JudgedPage,
    isThin: boolean,
    counts: Map<string, string>,
  ): NoisyPage[] | undefined {
    const name = counter('linked', pattern.prefix);
    const [before, due] = (counts.get(name) ?? `0 ${statements.branches ? FIRST_IF_BRANCHING : FIRST_SUSPICION}`)
      .split(' ')
      .map(Number);
    if (this.#earliest.size > MOST_PREFIXES) this.#earliest.clear();
    const earliest = this.#earliest.get(name) ?? [];
    if (earliest.length < 2 && !earliest.some(({ request }) => request.id === row.id))
      this.#earliest.set(name, [...earliest, { request: queuedRequestOf(row), statements }]);
    const isDue = isThin && before >= due && earliest.length > 1;
    counts.set(name, `${before + 1} ${isDue ? Math.max(before, FIRST_SUSPICION / 2) * SUSPICION_STEP : due}`);
    if (isDue) this.#earliest.delete(name);
    return isDue ? earliest : undefined;
  }

  async budgetsOf(unit: UnitOfWork, rows: Row[], patterns: (UrlPattern | undefined)[]): Promise<Budget[][]> {
    const names = rows.flatMap(({ notes }, at) =>
      notes.isWeak && patterns[at] ? [...barrenCounters(patterns[at]), refinedCounter(patterns[at])] : [],
    );
    const stored = names.length > 0 ? await unit.transaction.values(COUNTERS, [...new Set(names)]) : [];
    const counts = new Map([...stored].map(([name, count]) => [name, Number(count)]));
    return rows.map(({ url, site, referrer, notes }, at) => {
      const pattern = patterns[at];
      if (!pattern || !notes.isWeak) return [];
      const why = nothingNewReason(pattern, referrer);
      const [ofPattern, ofPrefix] = barrenCounters(pattern);
      const own = [budget(ofPattern, PATTERN_BUDGET, why), budget(ofPrefix, PREFIX_BUDGET, why)];
      const isSpent = own.some(({ counter: name, most }) => (counts.get(name) ?? 0) >= most);
      for (const { counter: name } of isSpent ? [] : own) counts.set(name, (counts.get(name) ?? 0) + 1);
      const branches =
        this.#branching.has(pattern.prefix) || (counts.get(refinedCounter(pattern)) ?? 0) >= FIRST_REFINEMENTS;
      if (!isSpent || branches || !areOfSeries(url, referrer)) return own;
      return [
        budget(seriesCounter(site, pattern), pattern.isCalendar ? CALENDARS_BUDGET : SERIES_BUDGET, why),
        budget(ofPattern, Number.POSITIVE_INFINITY, why),
      ];
    });
  }
}
