import { crc32 } from 'node:zlib';
import { IN_SITEMAP, STARTING_POINT, WITH_DATA } from '../../model/flags.js';
import type { Row, StoredCopy } from '../../model/rows.js';
import type { Visit } from '../../model/Visit.js';
import type { Budget } from '../../store/frontier/Scope.js';
import { COUNTERS } from '../../store/frontier/ScopeCheck.js';
import type { UnitOfWork } from '../../store/frontier/UnitOfWork.js';
import { familyOf } from './family.js';
import { Novelty } from './Novelty.js';
import { type Trial, trialsOf } from './parameters.js';
import { barrenReason, idleReason, isTrapReason, WAITS_REASON, waits } from './reasons.js';
import { TEXT, YIELD } from './slots.js';

/** How many links of barren pages are followed since the last fruitful one: in a family, and in all of its stem. */
const FAMILY_PATIENCE = 30;
const STEM_PATIENCE = 70;
/** So many URLs try a parameter while its others wait. It is idle once so many gave the same page, and none another. */
const TRIAL_URLS = 20;
const IDLE_AFTER = 12;
/** The first URLs may be alike by chance, so some from all over try it as well. */
const SAMPLE_STEP = 8;
const SAMPLE_URLS = 200;
const MATTERS = -1;
const MOST_ADDRESSES = 1 << 19;

/** Counters have short names, whatever the URL's length. */
const counter = (kind: string, name: string): string => `${kind} ${crc32(name)} ${name.length}`;

/** Undefined where that cannot be told: a page without a query has no checksum of its text. */
function isSamePage(one: StoredCopy, other: StoredCopy | undefined): boolean | undefined {
  if (TEXT.in(other) !== undefined) return TEXT.in(one) === TEXT.in(other);
  if (!other?.signature) return undefined;
  if ((one.signature?.content ?? one.checksum) === (other.signature.content ?? other.checksum)) return true;
  return one.signature?.outline === other.signature.outline ? undefined : false;
}

/** What one transaction has learnt. It may be repeated, so this is remembered only once it is committed. */
export interface Lessons {
  novelty: Novelty;
  firstTexts: Map<number, number>;
}

/** Learns from what pages yield, and says what each new URL may draw on. Only its counts outlive the process. */
export class TrapCheck {
  readonly #novelty = new Novelty();
  /** By a URL without one of its parameters: the text of the first page that had the parameter. */
  readonly #firstTexts = new Map<number, number>();

  async learn(unit: UnitOfWork, visits: [Row, Visit][]): Promise<Lessons> {
    const lessons: Lessons = { novelty: new Novelty(this.#novelty), firstTexts: new Map() };
    const { transaction } = unit;
    const counts = new Map<string, string>();
    const tried: [StoredCopy, Trial][] = [];
    for (const [{ url, depth, notes }, { parseResult }] of visits) {
      const { copy } = notes;
      const yielded = YIELD.in(parseResult);
      if (copy && yielded && !parseResult?.refusal && copy.run === unit.state.run) TEXT.put(copy, yielded.checksum);
      const family = TEXT.in(copy) === undefined ? undefined : familyOf(url, depth);
      if (!family || !copy?.signature || notes.request?.digest !== undefined) continue;
      if (yielded) copy.hasWeakLinks = !lessons.novelty.isFruitful(family, yielded) || undefined;
      if (!copy.hasWeakLinks) for (const name of [family.key, family.stem]) counts.set(counter('barren', name), '0');
      for (const trial of trialsOf(url, family)) tried.push([copy, trial]);
    }
    await unit.loadKeys(tried.map(([, { rest }]) => rest));
    const comparisons = tried.flatMap(([copy, { key, name, rest }]): [string, boolean][] => {
      const isSame =
        isSamePage(copy, unit.byKey(rest)?.notes.copy) ?? this.#isLikeFirst(`${name} ${rest}`, copy, lessons);
      return isSame === undefined ? [] : [[counter('same', key), isSame]];
    });
    if (counts.size + comparisons.length === 0) return lessons;
    const stored = await transaction.values(COUNTERS, [...new Set(comparisons.map(([name]) => name))]);
    for (const [name, isSame] of comparisons) {
      const sames = Number(counts.get(name) ?? stored.get(name) ?? 0);
      if (sames !== MATTERS) counts.set(name, String(isSame ? sames + 1 : MATTERS));
    }
    await transaction.saveValues(COUNTERS, counts);
    return lessons;
  }

  remember({ novelty, firstTexts }: Lessons): void {
    this.#novelty.absorb(novelty);
    if (this.#firstTexts.size > MOST_ADDRESSES) this.#firstTexts.clear();
    for (const [key, text] of firstTexts) this.#firstTexts.set(key, text);
  }

  #isLikeFirst(name: string, copy: StoredCopy, { firstTexts }: Lessons): boolean | undefined {
    const key = crc32(name);
    const first = this.#firstTexts.get(key) ?? firstTexts.get(key);
    if (first === undefined) firstTexts.set(key, TEXT.in(copy) ?? 0);
    return first === undefined ? undefined : first === TEXT.in(copy);
  }

  /** For each row, the budgets that it counts against. A row that has waited does not wait again. */
  async budgetsOf(unit: UnitOfWork, rows: Row[]): Promise<(Budget[] | undefined)[]> {
    const families = rows.map(({ url, site, depth, flags }) =>
      site === '' || flags & (STARTING_POINT | IN_SITEMAP | WITH_DATA) ? undefined : familyOf(url, depth),
    );
    const trials = rows.map(({ url }, index) => (families[index] ? trialsOf(url, families[index]) : []));
    const names = new Set(trials.flat().map(({ key }) => counter('same', key)));
    const sames = names.size > 0 ? await unit.transaction.values(COUNTERS, [...names]) : undefined;
    const samesOf = ({ key }: Trial): number => Number(sames?.get(counter('same', key)) ?? 0);
    await unit.loadKeys(trials.flat().flatMap((trial) => (samesOf(trial) >= IDLE_AFTER ? trial.rest : [])));
    return rows.map(({ url, referrer, reason, notes }, index) => {
      const family = families[index];
      if (!family) return undefined;
      const budgets: Budget[] = [];
      for (const trial of trials[index]) {
        const [{ key, name, rest }, count] = [trial, samesOf(trial)];
        if (count >= IDLE_AFTER && waits(reason)) {
          // One URL stands for all that differ only in this.
          const plain = unit.byKey(rest);
          const most = plain?.run === unit.state.run && plain.grant !== 'none' ? 0 : 1;
          budgets.push({ counter: counter('rest', rest), most, reason: idleReason(family, name) });
        } else if (count !== MATTERS && !waits(reason)) {
          const [kind, most] = crc32(url) % SAMPLE_STEP === 0 ? ['sample', SAMPLE_URLS] : ['trial', TRIAL_URLS];
          budgets.push({ counter: counter(kind, key), most, reason: WAITS_REASON, isProvisional: true });
        }
      }
      if (notes.isWeak) {
        const why = barrenReason(family, referrer);
        budgets.unshift(
          { counter: counter('barren', family.key), most: FAMILY_PATIENCE, reason: why },
          { counter: counter('barren', family.stem), most: STEM_PATIENCE, reason: why },
        );
      }
      // What an earlier run fetched is fetched again, and what it left out comes after that, or each run would add some.
      const [, , , lastReason] = notes.decisions.at(-1) ?? [];
      const wasLeftOut = reason === null && isTrapReason(lastReason);
      if (wasLeftOut)
        budgets.unshift({ counter: 'left out before', most: 0, reason: WAITS_REASON, isProvisional: true });
      return notes.copy ? budgets.map((budget) => ({ ...budget, most: Number.POSITIVE_INFINITY })) : budgets;
    });
  }
}
