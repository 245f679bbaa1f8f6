import { crc32 } from 'node:zlib';
import { IN_SITEMAP, IS_SITEMAP, linkFlag, STARTING_POINT, WITH_DATA } from '../../model/flags.js';
import type { Reason } from '../../model/Reason.js';
import type { Row } from '../../model/rows.js';
import { WAITS, waits } from '../../store/frontier/heldBack.js';
import type { UnitOfWork } from '../../store/frontier/UnitOfWork.js';
import { arePagesJudged } from '../../store/storage/omittedPages.js';
import { type Derivation, derivationsOf } from './derivations.js';
import { judgeKind } from './judgeKind.js';
import { KnownKinds, type SiteKind, type Trial } from './KnownKinds.js';
import { formatKind, isPaging, namesView, possibleKinds } from './kinds.js';
import { because, isSkip } from './reasons.js';

/**
 * So many URLs are fetched before the rest of their kind, which wait. A word that names a view adds to what the pages
 * show, and a number alone says little of what it leads to.
 */
const [SAMPLES, SAMPLES_OF_VIEW, SAMPLES_BY_NUMBER] = [3, 2, 10];
/** The first may be alike by chance, so some of the later ones are fetched too. */
const [LATER_STEP, MOST_SAMPLES] = [32, 50];
/** Any more wait until the queue is empty, whatever the verdict. */
const MOST_RELEASED_EARLY = 5000;

interface Kind {
  name: string;
  samples: number;
  /** A checksum of the page whose address the URL is made from. Samples are taken from different ones. */
  source: number;
}

function mayBeSkipped({ site, flags, grant, notes }: Row): boolean {
  const isWanted = flags & (STARTING_POINT | IN_SITEMAP | IS_SITEMAP | WITH_DATA) || notes.request;
  return site !== '' && grant === 'none' && (flags & linkFlag(false, false, false)) !== 0 && !isWanted;
}

function kindOf({ url }: Row, derivation: Derivation | undefined): Kind | undefined {
  if (derivation && !isPaging(derivation.kind)) {
    const { kind: name, of } = derivation;
    return { name, samples: namesView(name) ? SAMPLES_OF_VIEW : SAMPLES, source: crc32(of) };
  }
  const name = formatKind(url);
  return name ? { name, samples: name.includes('*') ? SAMPLES : SAMPLES_BY_NUMBER, source: crc32(url) } : undefined;
}

/** Fetches a few URLs of each kind, and the rest only if those were of use. It serves one step of a transaction. */
export class KindSampler {
  readonly #known: KnownKinds;
  #hasVerdicts: boolean | undefined;

  /** `declared` are the URLs that their links have shown to be of no use. */
  constructor(
    private readonly unit: UnitOfWork,
    private readonly declared: Set<string> = new Set(),
  ) {
    this.#known = new KnownKinds(unit.transaction);
  }

  /** For each row, why it is not to be fetched, or not yet. */
  async refusals(all: Row[]): Promise<Map<Row, Reason>> {
    const rows = all.filter(mayBeSkipped);
    const derivations = await derivationsOf(this.unit, rows);
    const kinds = rows.map((row, at) => kindOf(row, derivations[at]));
    await this.#known.load(
      rows.flatMap(({ url, site }, at) =>
        [kinds[at]?.name ?? '', ...possibleKinds(url)].map((kind): SiteKind => [site, kind]),
      ),
    );
    const refusals = new Map<Row, Reason>();
    for (const [at, row] of rows.entries()) {
      const refusal = await this.#refusal(row, kinds[at], derivations[at] !== undefined);
      if (refusal) refusals.set(row, refusal);
    }
    await this.#known.save();
    return refusals;
  }

  /** The ids of the rows that need wait no longer, since these samples have shown their kinds to be useful. */
  async releasedBy(visited: Row[]): Promise<number[]> {
    const released: number[] = [];
    for (const [site, kind] of await this.#known.loadSampledBy(visited)) {
      const trial = this.#known.get(site, kind);
      if (typeof trial !== 'object' || trial.held.length === 0) continue;
      const samples = await this.#fetchedSamples(trial);
      if (!samples || samples.length < SAMPLES_OF_VIEW || (await judgeKind(this.unit, samples, kind)) !== 'useful')
        continue;
      this.#known.set(site, kind, 'useful');
      for (const id of trial.held) released.push(id);
    }
    await this.#known.save();
    return released;
  }

  async #refusal(row: Row, kind: Kind | undefined, isDerived: boolean): Promise<Reason | undefined> {
    if (await this.#wasContent(row)) return undefined;
    const earlier = row.notes.decisions.at(-1)?.[3];
    if (this.declared.has(row.url) || (isSkip(earlier) && earlier[0] === 'content.declared'))
      return because('content.declared');
    const like = isDerived ? undefined : possibleKinds(row.url).find((name) => this.#known.get(row.site, name));
    if (like !== undefined) return this.#byKind(row, { name: like, samples: 0, source: 0 });
    return kind && this.#byKind(row, kind);
  }

  /** Whether an earlier run has judged the page to be content. */
  async #wasContent({ notes: { copy, leftOut } }: Row): Promise<boolean> {
    if (!copy?.signature || leftOut) return false;
    this.#hasVerdicts ??= await arePagesJudged(this.unit.transaction);
    return this.#hasVerdicts;
  }

  async #byKind(row: Row, kind: Kind): Promise<Reason | undefined> {
    let known = this.#known.get(row.site, kind.name) ?? { samples: [], held: [] };
    if (typeof known === 'object') {
      if (this.#takesAsSample(row, kind, known)) return undefined;
      const samples = waits(row.reason) ? await this.#fetchedSamples(known) : undefined;
      if (!samples) {
        if (!waits(row.reason) && known.held.length < MOST_RELEASED_EARLY) known.held.push(row.id);
        this.#known.set(row.site, kind.name, known);
        return WAITS;
      }
      known = await judgeKind(this.unit, samples, kind.name);
      this.#known.set(row.site, kind.name, known);
    }
    return known === 'useful' ? undefined : because(known === 'views' ? 'content.views' : 'content.useless', kind.name);
  }

  #takesAsSample(row: Row, { name, samples: wanted, source }: Kind, trial: Trial): boolean {
    const { samples } = trial;
    if (samples.some(([id]) => id === row.id)) return true;
    // The samples of the last run come first, so that each run fetches the same.
    const isNew = !waits(row.reason) && !isSkip(row.notes.leftOut);
    const isDrawn = crc32(row.url.slice(row.site.length)) % LATER_STEP === 0;
    const isLater = isNew && wanted > 0 && samples.length < MOST_SAMPLES && isDrawn;
    const isWanted =
      samples.length < wanted && (waits(row.reason) || (isNew && !samples.some(([, other]) => other === source)));
    if (!isWanted && !isLater) return false;
    samples.push([row.id, source]);
    this.#known.addSample(row, name, trial);
    return true;
  }

  /** Undefined while one of them is still to come. */
  async #fetchedSamples({ samples }: Trial): Promise<Row[] | undefined> {
    await this.unit.loadIds(samples.map(([id]) => id));
    const rows = samples.flatMap(([id]) => this.unit.byId(id) ?? []);
    return rows.some(({ position, reason }) => position !== null || waits(reason)) ? undefined : rows;
  }
}
