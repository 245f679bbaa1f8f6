import type { ChangedRows, Row } from '../../model/rows.js';
import { FLAGS, linkCount, NUMBERS_PER_LINK, type PackedLinks, urlAt } from '../../model/url/PackedLinks.js';
import { LinkList } from '../storage/LinkList.js';
import { inlinkOf, LinkFollower } from './LinkFollower.js';
import type { ScopeCheck } from './ScopeCheck.js';
import type { SeenCache } from './SeenCache.js';
import type { UnitOfWork } from './UnitOfWork.js';

/** A link costs about 2 KB while its row is worked on. */
const LINKS_PER_SLICE = 10_000;

export const needsSlicing = (links: PackedLinks): boolean => linkCount(links) > LINKS_PER_SLICE;

/** Follows the links of pages that have very many, a slice at a time, and keeps only the ids of the changed rows. */
export class SlicedLinkFollower {
  readonly newSites: Row[] = [];
  readonly changedIds: ChangedRows['changedIds'] = { discovered: [], refused: [] };
  readonly #waiting: { page: number; links: PackedLinks; store: boolean }[] = [];

  constructor(
    private readonly unit: UnitOfWork,
    private readonly newScopeCheck: () => ScopeCheck,
    private readonly seen: SeenCache,
  ) {}

  /** As `LinkFollower.addLinks`. */
  addLinks({ id }: Row, links: PackedLinks, store: boolean): void {
    this.#waiting.push({ page: id, links, store });
  }

  /** Makes the unit of work forget its rows, so a row that was loaded earlier must not be edited afterwards. */
  async settle(): Promise<void> {
    const { unit } = this;
    for (const { page, links, store } of this.#waiting) {
      await unit.loadIds([page]);
      const row = unit.byId(page) as Row;
      const list = LinkList.ofLength(linkCount(links));
      for (let start = 0; start < list.length; start += LINKS_PER_SLICE) {
        await this.#followSlice(row, links, list, start);
        await unit.saveAndForget();
      }
      if (store) await unit.transaction.insertLinks([[page, list.bytes]]);
    }
  }

  async #followSlice(page: Row, links: PackedLinks, list: LinkList, start: number): Promise<void> {
    const scopeCheck = this.newScopeCheck();
    const follower = new LinkFollower(this.unit, scopeCheck, this.seen);
    const keys = new Map<number, string>();
    for (let index = start; index < Math.min(list.length, start + LINKS_PER_SLICE); index++) {
      const inlink = inlinkOf(page, links, index);
      list.set(index, 0, links.numbers[index * NUMBERS_PER_LINK + FLAGS]);
      keys.set(index, follower.offer(urlAt(links, index), inlink));
    }
    await follower.settle();
    for (const [index, key] of keys) list.set(index, (this.unit.byKey(key) as Row).id, list.flags(index));
    for (const row of scopeCheck.newSites) this.newSites.push(row);
    for (const { id } of follower.discovered) this.changedIds.discovered.push(id);
    for (const { id } of scopeCheck.refused) this.changedIds.refused.push(id);
  }
}
