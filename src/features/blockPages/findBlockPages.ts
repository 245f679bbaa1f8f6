// Judges a run's answers against each URL's earlier one and against each other, and takes back the walls.

import { type Comparison, compareBlocks, compareSizes, hasMovedTo } from '../../html/signature/compare.js';
import { Slot } from '../../model/featureData.js';
import { IS_PROBE, isPage } from '../../model/flags.js';
import type { Reason } from '../../model/Reason.js';
import type { Row, StoredCopy } from '../../model/rows.js';
import { restore } from '../../store/frontier/restore.js';
import { Samples } from '../../store/frontier/Samples.js';
import type { UnitOfWork } from '../../store/frontier/UnitOfWork.js';
import { becauseOfBlock } from './reasons.js';
import { type Replacement, sameness, samePageIn } from './samePage.js';
import { blockInPlaceOf, isBare, mayBeBlockPage } from './signs.js';

const MOST_HOPS = 5;
/** So many new pages that are bare and alike are no pages. */
const MANY_BARE = 3;
const MOST_KNOWN_LOOKS = 50;
/** With a run: the looks of the pages that it has found to be block pages. */
const KNOWN_LOOKS = new Slot<number[]>('blockPages');

/** The ids of the rows to judge, by site. */
type Suspects = Map<string, number[]>;

/** The last row that the redirects lead to. */
async function destinationOf(unit: UnitOfWork, row: Row): Promise<Row | undefined> {
  let hop: Row | undefined = row;
  for (let hops = 0; hop?.notes.copy?.redirectTo && hops < MOST_HOPS; hops++) {
    await unit.loadKeys([hop.notes.copy.redirectTo]);
    hop = unit.byKey(hop.notes.copy.redirectTo);
  }
  return hop;
}

function signsOf(copy: StoredCopy | undefined): string[] {
  if (!copy?.signature) return [];
  return [
    `bytes ${copy.checksum} ${copy.size}`,
    ...(copy.signature.look === undefined ? [] : [`look ${copy.signature.look}`]),
  ];
}

function addTo<Key>(lists: Map<Key, number[]>, key: Key, id: number): void {
  if (!lists.get(key)?.push(id)) lists.set(key, [id]);
}

class BlockPageSearch {
  /** The reason for each row that is a wall, by its id. */
  readonly blockPages = new Map<number, Reason>();
  readonly #replacements: Replacement[] = [];
  readonly #before: Samples;
  readonly #now: Samples;
  /** The pages that are new in a refresh. */
  readonly #added: Samples;
  /** The answers of a refresh that have no earlier page to be compared with. */

  readonly #unmatched: [id: number, signs: string[]][] = [];

  constructor(private readonly unit: UnitOfWork) {
    this.#before = new Samples(unit.transaction, 'previous');
    this.#now = new Samples(unit.transaction, 'current');
    this.#added = new Samples(unit.transaction, 'current');
  }

  async run(): Promise<void> {
    const { changed, bare } = await this.#findSuspects();
    for (const ids of changed.values()) {
      for await (const rows of this.unit.rowsWith(ids)) for (const row of rows) await this.#judgeChanged(row);
    }
    for (const id of samePageIn(this.#replacements))
      if (!this.blockPages.has(id)) this.blockPages.set(id, becauseOfBlock('blockPages.samePage'));
    for (const ids of bare.values()) await this.#judgeBare(ids);
    const replacing = [...this.blockPages].flatMap(([id, reason]) =>
      reason[0] === 'blockPages.password' || reason[0] === 'blockPages.empty' ? [] : id,
    );
    const known = new Set<string>();
    for await (const rows of this.unit.rowsWith(this.#unmatched.length > 0 ? replacing : [])) {
      for (const sign of rows.flatMap(({ notes }) => signsOf(notes.copy))) known.add(sign);
    }
    for (const [id, signs] of this.#unmatched) {
      if (!this.blockPages.has(id) && signs.some((sign) => known.has(sign)))
        this.blockPages.set(id, becauseOfBlock('blockPages.samePage'));
    }
  }

  async #findSuspects(): Promise<Record<'changed' | 'bare', Suspects>> {
    const { run, previousRun } = this.unit.state;
    const [changed, bare]: Suspects[] = [new Map(), new Map()];
    for await (const rows of this.unit.allRows()) {
      for (const row of rows) {
        const { copy, replaced } = row.notes;
        const isNew = row.run === run && row.change === 'new';
        if (!isNew) this.#before.add(row, replaced?.copy ?? copy);
        if (!copy || row.run !== run || row.state === 'FETCH_ERROR') continue;
        const hadNoPage = copy.redirectTo === null && (isNew || Boolean(replaced?.copy.redirectTo));
        if (!isBare(copy)) this.#now.add(row, copy);
        else if (hadNoPage) addTo(bare, row.site, row.id);
        if (hadNoPage && previousRun > 0 && copy.signature && row.grant === 'full') {
          this.#added.add(row, copy);
          this.#unmatched.push([row.id, signsOf(copy)]);
        }
        const isUnread = copy.cause !== null && copy.size !== 0;
        if (replaced?.copy.redirectTo !== null || row.grant !== 'full' || isUnread) continue;
        if (copy.redirectTo !== null || mayBeBlockPage(replaced.copy, copy)) addTo(changed, row.site, row.id);
        else this.#replacements.push(...sameness(row.id, replaced.copy, copy, undefined));
      }
    }
    return { changed, bare };
  }

  /** The earlier answer of `row` beside the present one of `end`. */
  async #compare(row: Row, old: StoredCopy, end: Row, copy: StoredCopy): Promise<Comparison> {
    const before = old.signature?.length === undefined ? undefined : await this.#before.blocksOf(row.id);
    const after = before && (await this.#now.blocksOf(end.id));
    return before && after
      ? compareBlocks(before, after, await this.#before.frameOf(row.site))
      : compareSizes(old, copy);
  }

  async #judgeChanged(row: Row): Promise<void> {
    const { copy, replaced } = row.notes as Required<Row['notes']>;
    if (copy.redirectTo !== null) return this.#judgeRedirect(row, replaced.copy, copy);
    const change = await this.#compare(row, replaced.copy, row, copy);
    const block = blockInPlaceOf(replaced.copy, copy, change);
    // A long page may have been split into new ones.
    if ((block || change.isHalved) && hasMovedTo(change, await this.#added.frameOf(row.site))) return;
    if (block) this.blockPages.set(row.id, block);
    if (copy.signature || isPage(row.flags)) this.#replacements.push(...sameness(row.id, replaced.copy, copy, change));
    if (!change.isHalved) return;
    this.unit.edit(row);
    replaced.isHalved = true;
  }

  async #judgeRedirect(row: Row, old: StoredCopy, { isDiverted, redirectTo }: StoredCopy): Promise<void> {
    if (old.signature?.shows === 'login') return;
    if (isDiverted && isPage(row.flags))
      this.#replacements.push({ id: row.id, was: old.checksum, is: `to ${redirectTo}` });
    const end = await destinationOf(this.unit, row);
    const copy = end?.notes.copy;
    // A login on another site is not fetched, and a notice may come with an error's status.
    if (!end || !copy) {
      if (isDiverted && end?.status !== 404 && end?.status !== 410)
        this.blockPages.set(row.id, becauseOfBlock('blockPages.redirect'));
      return;
    }
    const block = blockInPlaceOf(old, copy, await this.#compare(row, old, end, copy));
    // A page that is removed often redirects for good to an old one, such as its list.
    if (!block || !(isDiverted || block[0] === 'blockPages.password' || (end.change === 'new' && isBare(copy)))) return;
    this.blockPages.set(row.id, becauseOfBlock('blockPages.redirect'));
    if (end.change === 'new') this.blockPages.set(end.id, becauseOfBlock('blockPages.redirect'));
  }

  /** New pages have no earlier answer, so only the site's other pages can tell. `ids` are of one site. */
  async #judgeBare(ids: number[]): Promise<void> {
    const { state } = this.unit;
    const byLook = new Map<number, number[]>();
    const [notices, usual] = [new Set<number>(), new Set<number>()];
    for await (const rows of this.unit.rowsWith(ids)) {
      for (const { id, site, flags, grant, notes } of rows) {
        const copy = notes.copy as StoredCopy;
        const blocks = await this.#now.blocksOf(id);
        const look = copy.signature?.look as number;
        // A probe asks for a page that cannot exist, so its answer is how the site says "not found".
        if (flags & IS_PROBE) usual.add(look);
        if (!blocks || grant !== 'full' || !isPage(flags)) continue;
        const isStranger = (await this.#now.frameOf(site)).isMissingFrom(blocks);
        if (isStranger || copy.signature?.notice) addTo(byLook, look, id);
        if (isStranger && copy.signature?.notice) notices.add(look);
      }
    }
    for (const [look, alike] of byLook) {
      const known = KNOWN_LOOKS.in(state) ?? [];
      if (usual.has(look) || !(alike.length >= MANY_BARE || notices.has(look) || known.includes(look))) continue;
      for (const id of alike) if (!this.blockPages.has(id)) this.blockPages.set(id, becauseOfBlock('blockPages.bare'));
      KNOWN_LOOKS.put(state, [...new Set([look, ...known])].slice(0, MOST_KNOWN_LOOKS));
    }
  }
}

/** Makes each wall a failed fetch, which leaves the page with what it had. Answers with their ids. */
export async function findBlockPages(unit: UnitOfWork): Promise<number[]> {
  const { previousRun, tally } = unit.state;
  if (!tally.barePages && !(previousRun > 0 && tally.changes.changed)) return [];
  const search = new BlockPageSearch(unit);
  await search.run();
  const ids = [...search.blockPages.keys()];
  for await (const rows of unit.rowsWith(ids)) {
    const fresh = rows.filter(({ notes }) => !notes.replaced);
    await restore(
      unit,
      rows.filter(({ notes }) => notes.replaced),
      false,
    );
    await unit.transaction.removeContents(fresh.map(({ id }) => id));
    for (const row of fresh) {
      unit.edit(row);
      row.notes.copy = undefined;
      unit.setBody(row, undefined);
    }
    for (const row of rows) {
      const reason = search.blockPages.get(row.id);
      Object.assign(row, { state: 'FETCH_ERROR', cause: 'wall', reason, redirectTo: null, change: null });
    }
  }
  return ids;
}
