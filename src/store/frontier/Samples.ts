import { BLOCKS, type Blocks, parseBlocks } from '../../html/signature/blocks.js';
import { Frame } from '../../html/signature/Frame.js';
import { isPage } from '../../model/flags.js';
import type { Row, StoredCopy } from '../../model/rows.js';
import { recordsOfPage } from '../storage/recordsOfPage.js';
import type { Generation, StoreReads } from '../storage/Storage.js';

const PAGES_PER_SITE = 200;

/** Some pages of each site in one generation of the store, from which the site's frame is learnt when it is needed. */
export class Samples {
  readonly #idsBySite = new Map<string, number[]>();
  #learnt: { site: string; frame: Frame } | undefined;

  constructor(
    private readonly store: StoreReads,
    private readonly generation: Generation,
  ) {}

  /** `copy` is the row's stored copy in this generation. */
  add({ id, site, flags, notes }: Row, copy: StoredCopy | undefined): void {
    if (copy?.signature?.length === undefined || !isPage(flags) || notes.duplicateOf) return;
    const ids = this.#idsBySite.get(site) ?? [];
    if (ids.length < PAGES_PER_SITE) this.#idsBySite.set(site, [...ids, id]);
  }

  async blocksOf(id: number): Promise<Blocks | undefined> {
    const record = await recordsOfPage(this.store, BLOCKS, id, this.generation);
    return record === undefined ? undefined : parseBlocks(record);
  }

  /** Only the last site's frame is cached, so ask site by site. */
  async frameOf(site: string): Promise<Frame> {
    if (this.#learnt?.site !== site) {
      const sample: (Blocks | undefined)[] = [];
      for (const id of this.#idsBySite.get(site) ?? []) sample.push(await this.blocksOf(id));
      this.#learnt = { site, frame: new Frame(sample.filter((blocks) => blocks !== undefined)) };
    }
    return this.#learnt.frame;
  }
}
