import { crc32 } from 'node:zlib';
import { IN_SITEMAP, IS_SITEMAP, linkFlag, STARTING_POINT, WITH_DATA } from '../../model/flags.js';
import type { Reason } from '../../model/Reason.js';
import type { Row } from '../../model/rows.js';
import { COUNTERS, WAITS, waits } from '../../store/frontier/heldBack.js';
import type { UnitOfWork } from '../../store/frontier/UnitOfWork.js';
import { arePagesJudged } from '../../store/storage/omittedPages.js';
import { derivationsOf } from './derivations.js';
import { judgeKind, type Verdict } from './judgeKind.js';
import { formatKind, isPaging, namesView, possibleKinds } from './kinds.js';
import { because, isSkip } from './reasons.js';

/**
 * So many URLs are fetched before the rest of their kind, which wait. A word that names a view adds to what the pages
 * show, and a number alone says little of what it leads to.
 */
const [SAMPLES, SAMPLES_OF_VIEW, SAMPLES_BY_NUMBER] = [3, 2, 10];
/** The first may be alike by chance, so some of the later ones are fetched too. */
const [LATER_STEP, MOST_SAMPLES] = [32, 50];

/** Until the kind has been judged: its samples, each with a checksum of the page whose address it is made from. */
type Knowledge = Verdict | [id: number, source: number][];

interface Kind {
  name: string;
  samples: number;
  source: number;
}

const counterOf = (site: string, kind: string): string => `kind ${crc32(site + kind)} ${kind.length}`;

function mayBeSkipped({ site, flags, grant, notes }: Row): boolean {
  const isWanted = flags & (STARTING_POINT | IN_SITEMAP | IS_SITEMAP | WITH_DATA) || notes.request;
  return site !== '' && grant === 'none' && (flags & linkFlag(false, false, false)) !== 0 && !isWanted;
}

/** Fetches a few URLs of each kind, and the rest only if those were of use. It serves one decision on some rows. */
export class KindSampler {
  readonly #known = new Map<string, Knowledge>();
  readonly #changed = new Set<string>();
  #hasVerdicts: boolean | undefined;

  /** `declared` are the URLs that their links have shown to be of no use. */
  constructor(
    private readonly unit: UnitOfWork,
    private readonly declared: Set<string>,
  ) {}

  /** For each row, why it is not to be fetched, or not yet. */
  async refusals(all: Row[]): Promise<Map<Row, Reason>> {
    const { unit } = this;
    const rows = all.filter(mayBeSkipped);
    const derivations = await derivationsOf(unit, rows);
    const kinds = rows.map(({ url }, at): Kind | undefined => {
      const derived = derivations[at]?.kind;
      const name = derived !== undefined && !isPaging(derived) ? derived : formatKind(url);
      if (name === undefined) return undefined;
      const samples = !name.includes('*')
        ? SAMPLES_BY_NUMBER
        : name === derived && namesView(name)
          ? SAMPLES_OF_VIEW
          : SAMPLES;
      return { name, samples, source: crc32((name === derived && derivations[at]?.of) || url) };
    });
    const names = rows.flatMap(({ url, site }, at) =>
      [kinds[at]?.name ?? '', ...possibleKinds(url)].map((kind) => counterOf(site, kind)),
    );
    const stored = rows.length > 0 ? await unit.transaction.values(COUNTERS, [...new Set(names)]) : [];
    for (const [name, knowledge] of stored) this.#known.set(name, JSON.parse(knowledge));

    const refusals = new Map<Row, Reason>();
    for (const [at, row] of rows.entries()) {
      const refusal = await this.#refusal(row, kinds[at], derivations[at] !== undefined);
      if (refusal) refusals.set(row, refusal);
    }
    const changes = [...this.#changed].map((name): [string, string] => [name, JSON.stringify(this.#known.get(name))]);
    if (changes.length > 0) await unit.transaction.saveValues(COUNTERS, new Map(changes));
    return refusals;
  }

  async #refusal(row: Row, kind: Kind | undefined, isDerived: boolean): Promise<Reason | undefined> {
    if (await this.#wasContent(row)) return undefined;
    const earlier = row.notes.decisions.at(-1)?.[3];
    if (this.declared.has(row.url) || (isSkip(earlier) && earlier[0] === 'content.declared'))
      return because('content.declared');
    const like = isDerived
      ? undefined
      : possibleKinds(row.url).find((name) => this.#known.has(counterOf(row.site, name)));
    if (like !== undefined) return this.#byKind(row, { name: like, samples: 0, source: 0 });
    return kind && this.#byKind(row, kind);
  }

  /** Whether an earlier run has judged the page to be content. */
  async #wasContent({ notes: { copy, leftOut } }: Row): Promise<boolean> {
    if (!copy?.signature || leftOut) return false;
    this.#hasVerdicts ??= await arePagesJudged(this.unit.transaction);
    return this.#hasVerdicts;
  }

  async #byKind(row: Row, { name: kind, samples: wanted, source }: Kind): Promise<Reason | undefined> {
    const name = counterOf(row.site, kind);
    let known = this.#known.get(name) ?? [];
    if (typeof known !== 'string') {
      const ids = known.map(([id]) => id);
      if (ids.includes(row.id)) return undefined;
      // The samples of the last run come first, so that each run fetches the same.
      const isNew = !waits(row.reason) && !isSkip(row.notes.leftOut);
      const isLater = isNew && wanted > 0 && known.length < MOST_SAMPLES && crc32(row.url) % LATER_STEP === 0;
      const isWanted =
        known.length < wanted && (waits(row.reason) || (isNew && !known.some(([, other]) => other === source)));
      if (isWanted || isLater) return void this.#set(name, [...known, [row.id, source]]);
      if (!waits(row.reason)) return WAITS;
      await this.unit.loadIds(ids);
      const samples = ids.flatMap((id) => this.unit.byId(id) ?? []);
      if (samples.some(({ position, reason }) => position !== null || waits(reason))) return WAITS;
      known = this.#set(name, await judgeKind(this.unit, samples, kind));
    }
    if (known === 'useful') return undefined;
    return because(known === 'views' ? 'content.views' : 'content.useless', kind);
  }

  #set<Known extends Knowledge>(name: string, knowledge: Known): Known {
    this.#known.set(name, knowledge);
    this.#changed.add(name);
    return knowledge;
  }
}
