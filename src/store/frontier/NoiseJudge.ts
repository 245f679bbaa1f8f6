import { type KeyedPieces, Noise, type NoiseSample } from '../../html/signature/Noise.js';
import { PIECES, StoredPieces } from '../../html/signature/StoredPieces.js';
import { isGet } from '../../model/gaps.js';
import { type QueuedRequest, queuedRequestOf } from '../../model/QueuedRequest.js';
import type { Row } from '../../model/rows.js';
import { recordsOfPage } from '../storage/recordsOfPage.js';
import type { Generation, StoreReads } from '../storage/Storage.js';
import { COUNTERS } from './heldBack.js';
import type { UnitOfWork } from './UnitOfWork.js';

/** How many pages of a site one run may fetch again. */
export const MOST_REFETCHES = 8;
/** Two answers that differ in more pieces, or in most of theirs, are not suspected of being one. */
const MOST_NOISY_PIECES = 60;

/** A page to fetch again, with its stored pieces. */
export interface Suspect {
  request: QueuedRequest;
  record: string;
}

/** What a second fetch of a suspect has shown. */
export interface Refetched {
  id: number;
  site: string;
  sample: NoiseSample;
}

export async function piecesOf(
  store: StoreReads,
  id: number,
  generation: Generation,
): Promise<StoredPieces | undefined> {
  const record = await recordsOfPage(store, PIECES, id, generation);
  return record === undefined ? undefined : StoredPieces.parse(record);
}

export function differLittle(one: KeyedPieces, other: KeyedPieces): boolean {
  const hashes = new Set(Array.from(one.hashes));
  const count = other.hashes.length;
  const differing = Array.from(other.hashes).filter((hash) => !hashes.has(hash)).length;
  return (
    differing <= Math.min(MOST_NOISY_PIECES, Math.max(2, count * 0.75)) &&
    Math.abs(count - one.hashes.length) <= count / 4
  );
}

/** The noise that this run has learnt of each site, for one transaction. Each run learns anew, so no mistake lasts. */
export class NoiseJudge {
  /** The pages whose second answer would settle a comparison: at most one of each site. */
  readonly suspects: Suspect[] = [];
  readonly #bySite = new Map<string, Noise>();
  readonly #suspectSites = new Set<string>();

  constructor(private readonly unit: UnitOfWork) {}

  async noiseOf(site: string): Promise<Noise> {
    const noise = this.#bySite.get(site) ?? new Noise(await this.#read(`noise ${site}`));
    this.#bySite.set(site, noise);
    return noise;
  }

  /** Answers whether all that varied is now known as the site's noise. */
  async learn({ id, site, sample }: Refetched): Promise<boolean> {
    const noise = await this.noiseOf(site);
    const isSettled = noise.learn(sample);
    await this.#save(`noise ${site}`, String(noise));
    await this.#save(`noise of ${id}`, String(Noise.ofPage(sample)));
    return isSettled;
  }

  /** Counts one more request for the row's page, if it may be sent. */
  async mayRefetch(row: Row): Promise<boolean> {
    const count = Number((await this.#read(`refetches ${row.site}`)) ?? 0);
    if (count >= MOST_REFETCHES || !isGet(row) || this.unit.state.phase !== 'crawling') return false;
    await this.#save(`refetches ${row.site}`, String(count + 1));
    return true;
  }

  /** Whether the row's `own` pieces and the `others` differ only in noise. If that is open, the row may become a suspect. */
  async areAlike(row: Row, own: KeyedPieces, others: KeyedPieces): Promise<boolean> {
    if ((await this.noiseOf(row.site)).explains(own, others)) return true;
    if (!differLittle(own, others)) return false;
    const ofPage = await this.#read(`noise of ${row.id}`);
    if (ofPage !== undefined) return new Noise(ofPage).explains(own, others);
    if (this.#suspectSites.has(row.site) || !(await this.mayRefetch(row))) return false;
    this.#suspectSites.add(row.site);
    const record = (await recordsOfPage(this.unit.transaction, PIECES, row.id, 'current')) as string;
    this.suspects.push({ request: queuedRequestOf(row), record });
    return false;
  }

  async #read(name: string): Promise<string | undefined> {
    return (await this.unit.transaction.values(COUNTERS, [name])).get(name);
  }

  #save(name: string, value: string): Promise<void> {
    return this.unit.transaction.saveValues(COUNTERS, new Map([[name, value]]));
  }
}
