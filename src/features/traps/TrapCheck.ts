import { crc32 } from 'node:zlib';
import { IN_SITEMAP, STARTING_POINT, WITH_DATA } from '../../model/flags.js';
import type { Row, StoredCopy } from '../../model/rows.js';
import type { Visit } from '../../model/Visit.js';
import { COUNTERS, WAITS, waits } from '../../store/frontier/heldBack.js';
import type { Budget } from '../../store/frontier/Scope.js';
import type { UnitOfWork } from '../../store/frontier/UnitOfWork.js';
import { NoveltyIndex } from './NoveltyIndex.js';
import { type ParameterTest, parameterTestsOf } from './parameters.js';
import { isTrapReason, noEffectReason, nothingNewReason } from './reasons.js';
import { JUDGE_KEY } from './settings.js';
import { PAGE_CHECKSUMS, TEXT_CHECKSUM } from './slots.js';
import { urlPatternOf } from './urlPattern.js';

/** How many weak links are followed since the last novel page: for one pattern, and for all patterns of one prefix. */
const PATTERN_BUDGET = 30;
const PREFIX_BUDGET = 70;
/**
 * This many URLs test a parameter, while its other URLs wait. The parameter has no effect once `NO_EFFECT_AFTER` tests
 * gave the same page, and none gave another.
 */
const TEST_URLS = 20;
const NO_EFFECT_AFTER = 12;
/** The first URLs may be alike by chance, so a sample of the later ones tests the parameter too. */
const SAMPLE_STEP = 8;
const SAMPLE_URLS = 200;
const HAS_EFFECT = -1;
const MOST_FIRST_TEXTS = 1 << 19;

/** Counters have short names, whatever the URL's length. */
const counter = (kind: string, name: string): string => `${kind} ${crc32(name)} ${name.length}`;

/** Undefined where the copies cannot be compared: a page without a query has no checksum of its text. */
function isSamePage(one: StoredCopy, other: StoredCopy | undefined): boolean | undefined {
  if (TEXT_CHECKSUM.in(other) !== undefined) return TEXT_CHECKSUM.in(one) === TEXT_CHECKSUM.in(other);
  if (!other?.signature) return undefined;
  if ((one.signature?.content ?? one.checksum) === (other.signature.content ?? other.checksum)) return true;
  return one.signature?.outline === other.signature.outline ? undefined : false;
}

/** What one transaction has observed. A transaction may be repeated, so this is remembered only after the commit. */
export interface Observations {
  novelty: NoveltyIndex;
  firstTexts: Map<number, number>;
}

/** Learns which pages bring something new, and gives each new URL its budgets. Only the counters are stored. */
export class TrapCheck {
  readonly #novelty = new NoveltyIndex();
  /** For a URL less one parameter: the text checksum of the first page that had the parameter. */
  readonly #firstTexts = new Map<number, number>();

  async learn(unit: UnitOfWork, visits: [Row, Visit][]): Promise<Observations> {
    const observations: Observations = { novelty: new NoveltyIndex(this.#novelty), firstTexts: new Map() };
    const { transaction } = unit;
    const counts = new Map<string, string>();
    const tested: [StoredCopy, ParameterTest][] = [];
    for (const [{ url, depth, notes }, { parseResult }] of visits) {
      const { copy } = notes;
      const checksums = PAGE_CHECKSUMS.in(parseResult);
      if (copy && checksums && !parseResult?.refusal && copy.run === unit.state.run)
        TEXT_CHECKSUM.put(copy, checksums.checksum);
      const pattern = TEXT_CHECKSUM.in(copy) === undefined ? undefined : urlPatternOf(url, depth);
      if (!pattern || !copy?.signature || notes.request?.digest !== undefined) continue;
      if (checksums) copy.hasWeakLinks = !observations.novelty.isNovel(pattern, checksums) || undefined;
      if (!copy.hasWeakLinks)
        for (const name of [pattern.key, pattern.prefix]) counts.set(counter('barren', name), '0');
      for (const test of parameterTestsOf(url, pattern)) tested.push([copy, test]);
    }
    await unit.loadKeys(tested.map(([, { urlWithout }]) => urlWithout));
    const comparisons = tested.flatMap(([copy, { key, name, urlWithout }]): [string, boolean][] => {
      const isSame =
        isSamePage(copy, unit.byKey(urlWithout)?.notes.copy) ??
        this.#isLikeFirst(`${name} ${urlWithout}`, copy, observations);
      return isSame === undefined ? [] : [[counter('same', key), isSame]];
    });
    if (counts.size + comparisons.length === 0) return observations;
    const stored = await transaction.values(COUNTERS, [...new Set(comparisons.map(([name]) => name))]);
    for (const [name, isSame] of comparisons) {
      const sameCount = Number(counts.get(name) ?? stored.get(name) ?? 0);
      if (sameCount !== HAS_EFFECT) counts.set(name, String(isSame ? sameCount + 1 : HAS_EFFECT));
    }
    await transaction.saveValues(COUNTERS, counts);
    return observations;
  }

  remember({ novelty, firstTexts }: Observations): void {
    this.#novelty.absorb(novelty);
    if (this.#firstTexts.size > MOST_FIRST_TEXTS) this.#firstTexts.clear();
    for (const [key, text] of firstTexts) this.#firstTexts.set(key, text);
  }

  #isLikeFirst(name: string, copy: StoredCopy, { firstTexts }: Observations): boolean | undefined {
    const key = crc32(name);
    const first = this.#firstTexts.get(key) ?? firstTexts.get(key);
    if (first === undefined) firstTexts.set(key, TEXT_CHECKSUM.in(copy) ?? 0);
    return first === undefined ? undefined : first === TEXT_CHECKSUM.in(copy);
  }

  /** For each row, the budgets that it counts against. A row that has been held back is not held back again. */
  async budgetsOf(unit: UnitOfWork, rows: Row[]): Promise<(Budget[] | undefined)[]> {
    const patterns = rows.map(({ url, site, depth, flags }) =>
      site === '' || flags & (STARTING_POINT | IN_SITEMAP | WITH_DATA) ? undefined : urlPatternOf(url, depth),
    );
    const tests = rows.map(({ url }, index) => (patterns[index] ? parameterTestsOf(url, patterns[index]) : []));
    const names = new Set(tests.flat().map(({ key }) => counter('same', key)));
    const sameCounts = names.size > 0 ? await unit.transaction.values(COUNTERS, [...names]) : undefined;
    const sameCountOf = ({ key }: ParameterTest): number => Number(sameCounts?.get(counter('same', key)) ?? 0);
    await unit.loadKeys(tests.flat().flatMap((test) => (sameCountOf(test) >= NO_EFFECT_AFTER ? test.urlWithout : [])));
    return rows.map(({ url, referrer, reason, notes }, index) => {
      const pattern = patterns[index];
      if (!pattern) return undefined;
      const budgets: Omit<Budget, 'key' | 'cause'>[] = [];
      for (const test of tests[index]) {
        const [{ key, name, urlWithout }, count] = [test, sameCountOf(test)];
        if (count >= NO_EFFECT_AFTER && waits(reason)) {
          // One URL stands for all that differ only in this parameter.
          const plain = unit.byKey(urlWithout);
          const most = plain?.run === unit.state.run && plain.grant !== 'none' ? 0 : 1;
          budgets.push({ counter: counter('rest', urlWithout), most, reason: noEffectReason(pattern, name) });
        } else if (count !== HAS_EFFECT && !waits(reason)) {
          const [kind, most] = crc32(url) % SAMPLE_STEP === 0 ? ['sample', SAMPLE_URLS] : ['trial', TEST_URLS];
          budgets.push({ counter: counter(kind, key), most, reason: WAITS });
        }
      }
      if (notes.isWeak) {
        const why = nothingNewReason(pattern, referrer);
        budgets.unshift(
          { counter: counter('barren', pattern.key), most: PATTERN_BUDGET, reason: why },
          { counter: counter('barren', pattern.prefix), most: PREFIX_BUDGET, reason: why },
        );
      }
      // URLs that an earlier run fetched come before those that it left out. Otherwise each run would add some.
      const [, , , lastReason] = notes.decisions.at(-1) ?? [];
      const wasLeftOut = reason === null && isTrapReason(lastReason);
      if (wasLeftOut) budgets.unshift({ counter: 'left out before', most: 0, reason: WAITS });
      return budgets.map(
        (budget): Budget => ({
          ...budget,
          key: JUDGE_KEY,
          cause: 'trap',
          most: notes.copy ? Number.POSITIVE_INFINITY : budget.most,
        }),
      );
    });
  }
}
