// Judges a run's answers against each URL's earlier one and against each other.

import { totalLength } from '../../html/signature/blocks.js';
import {
  type Comparison,
  compareBlocks,
  compareSizes,
  isMostly,
  LEAST_CONTENT_LENGTH,
} from '../../html/signature/compare.js';
import { Slot } from '../../model/featureData.js';
import { isPage } from '../../model/flags.js';
import { isGet, isGoneStatus } from '../../model/gaps.js';
import { type QueuedRequest, queuedRequestOf } from '../../model/QueuedRequest.js';
import type { Reason } from '../../model/Reason.js';
import type { Row, StoredCopy } from '../../model/rows.js';
import { Samples } from '../../store/frontier/Samples.js';
import type { UnitOfWork } from '../../store/frontier/UnitOfWork.js';
import { BarePages, findLookalikes } from './barePages.js';
import { Moves } from './Moves.js';
import { becauseOfBlock } from './reasons.js';
import { type Replacement, sameness, samePageIn } from './samePage.js';
import { hasGivenWay, sameTextIn } from './sameText.js';
import { blockInPlaceOf, hasLostItems, isBare, mayBeBlockPage } from './signs.js';

const MOST_HOPS = 5;
/** With so many pages left blank, a site is taken to have lost its texts. */
const LEAST_BLANKED = 2;
/** An author does not cut so many pages down to a line each at once. An error that names its page does. */
const LEAST_ONE_LINERS = 3;
/** With a page's last good answer: the blocks of the short text that was last seen in its place. */
const SEEN_INSTEAD = new Slot<number[]>('blockPages');

export interface SearchPolicy {
  /** Whether a page in doubt can be asked for once more. */
  triesAgain: boolean;
  /** The sites that no longer give a page which they gave earlier in this run. */
  shutSites?: string[];
}

export interface Findings {
  blockPages: number[];
  /** The URLs of the pages that were taken, though an error would look the same: short texts, and bare pages. */
  shortened: string[];
  bare: string[];
  /** For each site with such bare pages, one that was plainly good. */
  controls: QueuedRequest[];
}

/** What is to be judged, by site. */
interface Suspects {
  changed: Map<string, number[]>;
  bare: Map<string, BarePages>;
}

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

/** A clock or a counter on the page may differ. */
function saysTheSame(text: number[], before: number[] | undefined): boolean {
  if (!before) return false;
  return text.join() === before.join() || isMostly(text, (block) => before.includes(block));
}

function hasOnlyShrunk({ lost, added }: Comparison): boolean {
  return totalLength(lost) >= LEAST_CONTENT_LENGTH && added.length === 0;
}

function addTo<Key>(lists: Map<Key, number[]>, key: Key, id: number): void {
  if (!lists.get(key)?.push(id)) lists.set(key, [id]);
}

export class BlockPageSearch {
  /** The reason for each row that is a block page, by its id. */
  readonly blockPages = new Map<number, Reason>();
  readonly doubts: Omit<Findings, 'blockPages'> = { shortened: [], bare: [], controls: [] };
  readonly #replacements: Replacement[] = [];
  /** The new text of each page that is an edit if it says so twice. */
  readonly #unconfirmed = new Map<number, number[]>();
  /** By site, the pages that have lost text and gained none. */
  readonly #shrunk = new Map<string, Set<number>>();
  readonly #before: Samples;
  readonly #now: Samples;
  /** The pages that are new in a refresh. */
  readonly #added: Samples;
  /** The old pages that have kept their content. */
  readonly #intact: Samples;
  /** By site: how many pages are not bare, and the first of them. */
  readonly #good = new Map<string, { count: number; first: Row }>();
  /** The answers of a refresh that have no earlier page to be compared with. */
  readonly #unmatched: [id: number, signs: string[]][] = [];

  constructor(
    private readonly unit: UnitOfWork,
    private readonly policy: SearchPolicy,
  ) {
    this.#before = new Samples(unit.transaction, 'previous');
    this.#now = new Samples(unit.transaction, 'current');
    this.#intact = new Samples(unit.transaction, 'current');
    this.#added = new Samples(unit.transaction, 'current');
  }

  async run(): Promise<void> {
    const { changed, bare } = await this.#findSuspects();
    for (const [site, ids] of changed) await this.#judgeChanged(site, ids);
    for (const id of samePageIn(this.#replacements)) this.#refuse(id, becauseOfBlock('blockPages.samePage'));
    this.#refuseShrunk();
    await this.#confirmEdits();
    for (const [site, pages] of bare) await this.#judgeBare(site, pages);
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

  /** The first reason stands. */
  #refuse(id: number, reason: Reason): void {
    if (!this.blockPages.has(id)) this.blockPages.set(id, reason);
    this.#unconfirmed.delete(id);
  }

  async #findSuspects(): Promise<Suspects> {
    const { run, previousRun } = this.unit.state;
    const { changed, bare }: Suspects = { changed: new Map(), bare: new Map() };
    for await (const rows of this.unit.allRows()) {
      for (const row of rows) {
        const { copy, replaced } = row.notes;
        const isNew = row.run === run && row.change === 'new';
        if (!isNew) this.#before.add(row, replaced?.copy ?? copy);
        if (!copy || row.run !== run || row.state === 'FETCH_ERROR') continue;
        const hadNoPage = copy.redirectTo === null && (isNew || Boolean(replaced?.copy.redirectTo));
        if (!isBare(copy)) this.#now.add(row, copy);
        else if (hadNoPage) {
          const pages = bare.get(row.site) ?? new BarePages();
          bare.set(row.site, pages);
          pages.add(row.id, copy);
        }
        if (copy.signature?.length !== undefined && !isBare(copy) && isPage(row.flags) && isGet(row)) {
          const { count = 0, first = row } = this.#good.get(row.site) ?? {};
          this.#good.set(row.site, { count: count + 1, first });
        }
        if (!isNew && !(replaced && mayBeBlockPage(replaced.copy, copy))) this.#intact.add(row, copy);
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

  async #judgeChanged(site: string, ids: number[]): Promise<void> {
    const moves = new Moves();
    const suspects = new Map<number, Comparison>();
    const shrunk = new Set<number>();
    this.#shrunk.set(site, shrunk);
    for await (const rows of this.unit.rowsWith(ids)) {
      for (const row of rows) {
        const { copy, replaced } = row.notes as Required<Row['notes']>;
        if (copy.redirectTo !== null) {
          await this.#judgeRedirect(row, replaced.copy, copy);
          continue;
        }
        const change = await this.#compare(row, replaced.copy, row, copy);
        moves.add(change);
        if (hasOnlyShrunk(change)) shrunk.add(row.id);
        if (change.keepsContent && totalLength(change.lost) < LEAST_CONTENT_LENGTH) this.#intact.add(row, copy);
        if (change.isHalved || hasGivenWay(change) || blockInPlaceOf(replaced.copy, copy, change))
          suspects.set(row.id, change);
        else this.#noteSameness(row, change);
      }
    }
    const givenWay = new Map<number, Comparison>();
    const oneLiners: number[] = [];
    for await (const rows of this.unit.rowsWith([...suspects.keys()])) {
      for (const row of rows) {
        const { copy, replaced } = row.notes as Required<Row['notes']>;
        const change = suspects.get(row.id) as Comparison;
        const block = blockInPlaceOf(replaced.copy, copy, change);
        const hasMoved = (await this.#leadsToItsPage(row)) || (await this.#hasMoved(row, change, block, moves));
        const fate = hasMoved ? 'moved' : change.isHalved ? 'halved' : undefined;
        if (fate !== replaced.fate) this.unit.edit(row);
        replaced.fate = fate;
        if (hasMoved) {
          shrunk.delete(row.id);
          continue;
        }
        if (block?.[0] === 'blockPages.unconfirmed') this.#unconfirmed.set(row.id, change.added);
        else if (block) this.blockPages.set(row.id, block);
        this.#noteSameness(row, change);
        if (block && change.isOneLine && change.isEmptied && !change.keepsOwnText) oneLiners.push(row.id);
        if (hasGivenWay(change) && (copy.records ?? 0) <= 1) givenWay.set(row.id, change);
      }
    }
    for (const id of givenWay.size < 2 ? [] : sameTextIn(givenWay, await this.#intact.frameOf(site)))
      this.#refuse(id, becauseOfBlock('blockPages.sameText'));
    const unconfirmed = oneLiners.filter((id) => this.#unconfirmed.has(id));
    if (unconfirmed.length >= LEAST_ONE_LINERS)
      for (const id of unconfirmed) this.#refuse(id, becauseOfBlock('blockPages.contentGone'));
  }

  /** While other pages are left blank, one that has only lost text is more likely broken than edited. */
  #refuseShrunk(): void {
    for (const ids of this.#shrunk.values()) {
      if ([...ids].filter((id) => this.blockPages.has(id)).length < LEAST_BLANKED) continue;
      for (const id of ids) this.#refuse(id, becauseOfBlock('blockPages.shrunk'));
    }
  }

  #noteSameness({ id, flags, notes }: Row, change: Comparison): void {
    const { copy, replaced } = notes as Required<Row['notes']>;
    if (copy.signature || isPage(flags)) this.#replacements.push(...sameness(id, replaced.copy, copy, change));
  }

  /** Whether the page is a stub that does what a redirect would, on a host that cannot send one. */
  async #leadsToItsPage(row: Row): Promise<boolean> {
    const { copy, replaced } = row.notes as Required<Row['notes']>;
    const { forwardsTo, canonical } = copy.signature ?? {};
    if (forwardsTo === undefined || forwardsTo === row.url) return false;
    await this.unit.loadKeys([forwardsTo]);
    const target = this.unit.byKey(forwardsTo);
    const end = target && (await destinationOf(this.unit, target));
    if (!end?.notes.copy) return canonical === forwardsTo && (end?.status ?? 0) < 400;
    const change = await this.#compare(row, replaced.copy, end, end.notes.copy);
    if (blockInPlaceOf(replaced.copy, end.notes.copy, change)) return false;
    return change.keepsContent || canonical === forwardsTo || (end.change === 'new' && !isBare(end.notes.copy));
  }

  /** Whether what the page has lost now stands on others, as when it is split, or its items change their category. */
  async #hasMoved(row: Row, change: Comparison, block: Reason | undefined, moves: Moves): Promise<boolean> {
    const { replaced } = row.notes as Required<Row['notes']>;
    if (block?.[0] === 'blockPages.noRecords' && !hasLostItems(replaced.copy, change)) return false;
    const newPages = await this.#added.frameOf(row.site);
    if (isMostly(change.lost, (block) => newPages.knows(block))) return true;
    // The items of a list also move on to its next page while an error stands in their place.
    return (
      (!block || (change.keepsName && !change.lostFrame && !row.notes.copy?.signature?.notice)) &&
      moves.hasMoved(change)
    );
  }

  async #confirmEdits(): Promise<void> {
    for await (const rows of this.unit.rowsWith([...this.#unconfirmed.keys()])) {
      for (const row of rows) {
        const [old, text] = [row.notes.replaced?.copy as StoredCopy, this.#unconfirmed.get(row.id) as number[]];
        if (!this.policy.triesAgain || !isGet(row) || saysTheSame(text, SEEN_INSTEAD.in(old))) {
          this.doubts.shortened.push(row.url);
          continue;
        }
        this.unit.edit(row);
        SEEN_INSTEAD.put(old, text);
        this.blockPages.set(row.id, becauseOfBlock('blockPages.unconfirmed'));
      }
    }
  }

  async #judgeRedirect(row: Row, old: StoredCopy, { isDiverted, redirectTo }: StoredCopy): Promise<void> {
    if (old.signature?.shows === 'login') return;
    if (isDiverted && isPage(row.flags))
      this.#replacements.push({ id: row.id, was: old.checksum, is: `to ${redirectTo}` });
    const end = await destinationOf(this.unit, row);
    const copy = end?.notes.copy;
    // A login on another site is not fetched, and a notice may come with an error's status.
    if (!end || !copy) {
      if (isDiverted && !isGoneStatus(end?.status ?? null))
        this.blockPages.set(row.id, becauseOfBlock('blockPages.redirect'));
      return;
    }
    const block = blockInPlaceOf(old, copy, await this.#compare(row, old, end, copy));
    // A page that is removed often redirects for good to an old one, such as its list.
    if (!block || !(isDiverted || block[0] === 'blockPages.password' || (end.change === 'new' && isBare(copy)))) return;
    this.blockPages.set(row.id, becauseOfBlock('blockPages.redirect'));
    if (end.change === 'new') this.blockPages.set(end.id, becauseOfBlock('blockPages.redirect'));
  }

  async #judgeBare(site: string, bare: BarePages): Promise<void> {
    const { triesAgain, shutSites } = this.policy;
    const good = this.#good.get(site);
    const takenBefore = this.doubts.bare.length;
    for (const { ids: alike, mayBePages } of await findLookalikes(this.unit, bare, this.#now, good?.count ?? 0)) {
      for await (const rows of this.unit.rowsWith(alike)) {
        for (const row of rows) {
          const isConfirmed = !triesAgain || !isGet(row) || row.notes.lastTryIn === row.run;
          if (mayBePages && isConfirmed && !shutSites?.includes(site)) this.doubts.bare.push(row.url);
          else this.#refuse(row.id, becauseOfBlock('blockPages.bare'));
        }
      }
    }
    if (good && this.doubts.bare.length > takenBefore) this.doubts.controls.push(queuedRequestOf(good.first));
  }
}
