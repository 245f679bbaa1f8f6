import { crc32 } from 'node:zlib';
import type { Row } from '../../model/rows.js';
import { COUNTERS } from '../../store/frontier/heldBack.js';
import type { Transaction } from '../../store/storage/Storage.js';
import type { Verdict } from './judgeKind.js';

/** A kind that has not been judged yet: its samples with their sources, and the ids of the rows that wait for them. */
export interface Trial {
  samples: [id: number, source: number][];
  held: number[];
}

export type SiteKind = [site: string, kind: string];

const nameOf = (site: string, kind: string): string => `kind ${crc32(site + kind)} ${kind.length}`;

/** What this run has learnt of each kind of URL, as far as one step of a transaction reads and changes it. */
export class KnownKinds {
  readonly #known = new Map<string, Verdict | Trial>();
  readonly #changes = new Map<string, Verdict | Trial | SiteKind>();

  constructor(private readonly transaction: Transaction) {}

  async load(kinds: SiteKind[]): Promise<void> {
    for (const [name, known] of await this.#read(kinds.map((kind) => nameOf(...kind))))
      this.#known.set(name, JSON.parse(known));
  }

  /** Loads the kinds that have one of the rows as a sample. */
  async loadSampledBy(rows: Row[]): Promise<SiteKind[]> {
    const stored = await this.#read(rows.map(({ id }) => `sample ${id}`));
    const kinds = [...new Set(stored.values())].map((kind): SiteKind => JSON.parse(kind));
    await this.load(kinds);
    return kinds;
  }

  get(site: string, kind: string): Verdict | Trial | undefined {
    return this.#known.get(nameOf(site, kind));
  }

  set(site: string, kind: string, known: Verdict | Trial): void {
    this.#known.set(nameOf(site, kind), known);
    this.#changes.set(nameOf(site, kind), known);
  }

  addSample({ id, site }: Row, kind: string, trial: Trial): void {
    this.set(site, kind, trial);
    this.#changes.set(`sample ${id}`, [site, kind]);
  }

  async save(): Promise<void> {
    const values = new Map([...this.#changes].map(([name, value]) => [name, JSON.stringify(value)]));
    if (values.size > 0) await this.transaction.saveValues(COUNTERS, values);
  }

  async #read(names: string[]): Promise<Map<string, string>> {
    return names.length > 0 ? this.transaction.values(COUNTERS, [...new Set(names)]) : new Map();
  }
}
