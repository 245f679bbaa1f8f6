import { crc32 } from 'node:zlib';
import type { Row, StoredCopy } from '../../model/rows.js';
import { COUNTERS, WAITS, waits } from '../../store/frontier/heldBack.js';
import type { Budget } from '../../store/frontier/Scope.js';
import type { Commit } from '../../store/frontier/StorePart.js';
import type { UnitOfWork } from '../../store/frontier/UnitOfWork.js';
import { budget, counter } from './counters.js';
import type { JudgedPage } from './NoveltyCheck.js';
import { type ParameterTest, parameterTestsOf } from './parameters.js';
import { noEffectReason } from './reasons.js';
import type { UrlPattern } from './urlPattern.js';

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
const MOST_FIRST_CONTENTS = 1 << 19;

/** Undefined where the copies cannot be compared, since the text of one was not read. */
function isSamePage(one: StoredCopy, other: StoredCopy | undefined): boolean | undefined {
  if (!other?.signature) return undefined;
  if (one.checksum === other.checksum) return true;
  if (other.signature.content !== undefined) return one.signature?.content === other.signature.content;
  return one.signature?.outline === other.signature.outline ? undefined : false;
}

/** Finds the parameters that change nothing, and leaves their further URLs out. */
export class ParameterCheck {
  /** For a URL less one parameter: the content of the first page that had the parameter. */
  readonly #firstContents = new Map<number, number | undefined>();

  async learn({ unit, afterwards }: Commit, pages: JudgedPage[]): Promise<void> {
    const tested = pages.flatMap(({ row, pattern }) =>
      parameterTestsOf(row.url, pattern).map((test) => [row.notes.copy as StoredCopy, test] as const),
    );
    await unit.loadKeys(tested.map(([, { urlWithout }]) => urlWithout));
    const firsts = new Map<number, number | undefined>();
    const comparisons = tested.flatMap(([copy, { key, name, urlWithout }]): [string, boolean][] => {
      const isSame =
        isSamePage(copy, unit.byKey(urlWithout)?.notes.copy) ??
        this.#isLikeFirst(`${name} ${urlWithout}`, copy, firsts);
      return isSame === undefined ? [] : [[counter('same', key), isSame]];
    });
    afterwards.push(() => {
      if (this.#firstContents.size > MOST_FIRST_CONTENTS) this.#firstContents.clear();
      for (const [key, content] of firsts) this.#firstContents.set(key, content);
    });
    if (comparisons.length === 0) return;
    const counts = await unit.transaction.values(COUNTERS, [...new Set(comparisons.map(([name]) => name))]);
    for (const [name, isSame] of comparisons) {
      const sameCount = Number(counts.get(name) ?? 0);
      if (sameCount !== HAS_EFFECT) counts.set(name, String(isSame ? sameCount + 1 : HAS_EFFECT));
    }
    await unit.transaction.saveValues(COUNTERS, counts);
  }

  #isLikeFirst(name: string, { signature }: StoredCopy, firsts: Map<number, number | undefined>): boolean | undefined {
    const key = crc32(name);
    const first = this.#firstContents.get(key) ?? firsts.get(key);
    if (first === undefined) firsts.set(key, signature?.content);
    return first === undefined ? undefined : first === signature?.content;
  }

  /** A row that has been held back is not held back again. */
  async budgetsOf(unit: UnitOfWork, rows: Row[], patterns: (UrlPattern | undefined)[]): Promise<Budget[][]> {
    const tests = rows.map(({ url }, at) => (patterns[at] ? parameterTestsOf(url, patterns[at]) : []));
    const names = new Set(tests.flat().map(({ key }) => counter('same', key)));
    const sameCounts = names.size > 0 ? await unit.transaction.values(COUNTERS, [...names]) : undefined;
    const sameCountOf = ({ key }: ParameterTest): number => Number(sameCounts?.get(counter('same', key)) ?? 0);
    await unit.loadKeys(tests.flat().flatMap((test) => (sameCountOf(test) >= NO_EFFECT_AFTER ? test.urlWithout : [])));

    return rows.map(({ url, reason }, at) =>
      tests[at].flatMap((test) => {
        const [{ key, name, urlWithout }, count] = [test, sameCountOf(test)];
        if (count >= NO_EFFECT_AFTER && waits(reason)) {
          // One URL stands for all that differ only in this parameter.
          const plain = unit.byKey(urlWithout);
          const most = plain?.run === unit.state.run && plain.grant !== 'none' ? 0 : 1;
          return budget(counter('rest', urlWithout), most, noEffectReason(patterns[at] as UrlPattern, name));
        }
        if (count === HAS_EFFECT || waits(reason)) return [];
        const [kind, most] = crc32(url) % SAMPLE_STEP === 0 ? ['sample', SAMPLE_URLS] : ['trial', TEST_URLS];
        return budget(counter(kind, key), most, WAITS);
      }),
    );
  }
}
