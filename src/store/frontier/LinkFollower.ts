import {
  afterRedirect,
  flagsFromLink,
  IN_FULL,
  IN_SITEMAP,
  IS_SITEMAP,
  isGuessedSitemap,
  SHOWN_AS_PAGE,
  STARTING_POINT,
  WITH_DATA,
} from '../../model/flags.js';
import { type ReferrerPolicy, refererFor, refererUnder } from '../../model/referer.js';
import { keyOf, keyOfRow, type RequestDetails, requestAfterRedirect } from '../../model/requests.js';
import { NO_RESULT, type Notes, type Row } from '../../model/rows.js';
import { siteOf } from '../../model/siteOf.js';
import { FLAGS, linkCount, NUMBERS_PER_LINK, type PackedLinks, urlAt } from '../../model/url/PackedLinks.js';
import { urlOfKey } from '../../model/url/routes.js';
import { type Target, targetOf } from '../../model/url/target.js';
import { noteFirstRequests } from '../storage/firstRequests.js';
import { LinkList } from '../storage/LinkList.js';
import type { ScopeCheck } from './ScopeCheck.js';
import type { SeenCache } from './SeenCache.js';
import type { UnitOfWork } from './UnitOfWork.js';

/** One link to a resource, or several merged into one. */
export interface Inlink {
  depth: number;
  hops: number;
  flags: number;
  referrer: string | null;
  referer?: Notes['referer'];
  referrerDigest?: string;
  policy?: ReferrerPolicy;
  data?: unknown;
  /** Set if all the merged links are weak. */
  isWeak?: true;
  request?: RequestDetails;
}

/** What an offer has changed. */
type Reached = { row: Row; wasRefused: boolean; gained: number; shorter: boolean };

interface UnsavedLinks {
  page: Row;
  list: LinkList;
  /** The links whose targets had no known id yet. */
  unresolved: Map<number, string>;
}

/** Flags that change how a page is read. A page that gains one is fetched again. */
const READ_DIFFERENTLY = WITH_DATA | IS_SITEMAP;

function fromPage({ url, notes }: Row): Pick<Inlink, 'referrer' | 'referrerDigest' | 'policy' | 'isWeak'> {
  const [policy, isWeak] = [notes.copy?.signature?.referrerPolicy, notes.copy?.hasWeakLinks];
  return { referrer: url, referrerDigest: notes.request?.digest, policy, isWeak };
}

/** A URL without what a server adds or takes away to spell it its own way. */
function placeOf(url: string): string {
  return url.replace(/^https?:\/\/[^/]*|(\/index)?\.html?$|\/$/g, '').toLowerCase();
}

function setReferrer(row: Row, { referrer, referer, referrerDigest, policy }: Inlink): void {
  row.referrer = referrer;
  row.notes.referer = referer ?? refererUnder(policy, referrer, row.url);
  row.notes.referrerDigest = referrerDigest;
}

/** The page's link at `index`, as its target sees it. */
export function inlinkOf(page: Row, links: PackedLinks, index: number): Inlink {
  // A spread in the middle of an object is many times slower.
  const { referrer, referrerDigest, policy, isWeak } = fromPage(page);
  return {
    depth: page.depth + 1,
    hops: 0,
    flags: flagsFromLink(links.numbers[index * NUMBERS_PER_LINK + FLAGS]),
    referrer,
    referrerDigest,
    policy,
    isWeak,
    data: links.data?.get(index),
    request: links.requests?.get(index),
  };
}

function merge<Key>(offers: Map<Key, Inlink>, key: Key, inlink: Inlink): void {
  const known = offers.get(key);
  if (!known) {
    offers.set(key, inlink);
    return;
  }
  const { referrer, referer, referrerDigest, policy } = inlink;
  if (inlink.depth < known.depth) Object.assign(known, { referrer, referer, referrerDigest, policy });
  known.depth = Math.min(known.depth, inlink.depth);
  known.hops = Math.min(known.hops, inlink.hops);
  known.flags |= inlink.flags;
  known.isWeak &&= inlink.isWeak;
  if (known.data === undefined) known.data = inlink.data;
  known.request ??= inlink.request;
}

/**
 * Takes in the links of one transaction. A link may create its target, or reach it at less depth or with more flags
 * than before. The rules then decide on the target again, and the change propagates along the target's own links, so
 * that the outcome does not depend on which page was read first.
 */
export class LinkFollower {
  /** The rows that this run has reached for the first time. */
  readonly discovered: Row[] = [];
  #byKey = new Map<string, Inlink>();
  #byId = new Map<number, Inlink>();
  #unsaved: UnsavedLinks[] = [];
  #propagating = new Set<Row>();
  readonly #met = new Map<Row, Target>();

  constructor(
    private readonly unit: UnitOfWork,
    private readonly scopeCheck: ScopeCheck,
    private readonly seen: SeenCache,
  ) {}

  /** Notes a link for `settle` to apply, and returns the key of its target's row. */
  offer(url: string, inlink: Inlink): string {
    const key = keyOf(url, inlink.request);
    merge(this.#byKey, key, inlink);
    return key;
  }

  /**
   * Follows the links that a thinker found on the page. `store` is false for an error page, whose links are not kept.
   */
  addLinks(page: Row, links: PackedLinks, store: boolean): void {
    const { numbers } = links;
    if (numbers.length === 0) return;
    const list = LinkList.ofLength(linkCount(links));
    const unresolved: UnsavedLinks['unresolved'] = new Map();
    const depth = page.depth + 1;
    for (let index = 0, at = 0; at < numbers.length; index++, at += NUMBERS_PER_LINK) {
      const id = this.seen.idOf(numbers[at], numbers[at + 1]);
      const flags = numbers[at + 2];
      list.set(index, id, flags);
      if (id !== 0 && this.seen.covers(id, depth, flagsFromLink(flags))) continue;
      unresolved.set(index, this.offer(urlAt(links, index), inlinkOf(page, links, index)));
    }
    if (store) this.#unsaved.push({ page, list, unresolved });
  }

  /** Follows the page's stored links, or its redirect. */
  propagate(page: Row): void {
    this.#propagating.add(page);
  }

  /** Works until no offer changes anything more. */
  async settle(): Promise<void> {
    while (this.#byKey.size + this.#byId.size + this.#unsaved.length + this.#propagating.size > 0) {
      await this.#applyOffers(await this.#takeOffers());
      await this.#saveLinks();
      await this.#offerStoredLinks();
    }
  }

  /** Updates the cache of seen URLs. Call once the transaction is committed. */
  remember(): void {
    this.#met.forEach(({ high, low }, row) => {
      this.seen.rememberUrl(high, low, row.id);
      // A row that was left out for its weak links stays uncached, so that a strong link can still reach it.
      if (row.cause !== 'trap' || !row.notes.isWeak) this.seen.rememberDepthAndFlags(row);
    });
  }

  async #takeOffers(): Promise<Map<Row, Inlink>> {
    const [byKey, byId] = [this.#byKey, this.#byId];
    this.#byKey = new Map();
    this.#byId = new Map();
    await this.unit.loadKeys(byKey.keys());
    await this.unit.loadIds(byId.keys());
    const offers = new Map<Row, Inlink>();
    byKey.forEach((inlink, key) => {
      const target = targetOf(key);
      const row =
        this.unit.byKey(key) ?? this.unit.create(urlOfKey(key), siteOf(target, this.unit.state.local), inlink.request);
      this.#met.set(row, target);
      offers.set(row, inlink);
    });
    byId.forEach((inlink, id) => {
      const row = this.unit.byId(id);
      if (!row) return;
      this.#met.set(row, targetOf(keyOfRow(row)));
      merge(offers, row, inlink);
    });
    return offers;
  }

  async #applyOffers(offers: Map<Row, Inlink>): Promise<void> {
    const known = this.discovered.length;
    const reached: Reached[] = [];
    offers.forEach((inlink, row) => {
      if (this.#isNews(row, inlink)) reached.push(this.#applyOffer(row, inlink));
    });
    await noteFirstRequests(this.unit.transaction, this.discovered.slice(known));
    const mayGain = ({ grant, flags }: Row): boolean =>
      grant === 'none' || (grant === 'check' && (flags & IN_FULL) !== 0);
    const granted = await this.scopeCheck.decide(reached.map(({ row }) => row).filter(mayGain), false);
    reached.forEach(({ row, wasRefused, gained, shorter }) => {
      if (row.grant === 'none') return;
      const hasPage = row.position !== null || (row.status !== null && row.status < 300);
      if (wasRefused || (hasPage && (granted.has(row) || gained & READ_DIFFERENTLY))) this.unit.queue(row);
      else if (row.redirectTo !== null || (shorter && row.notes.copy?.run === row.run)) this.propagate(row);
    });
  }

  #isNews(row: Row, { depth, hops, flags, isWeak }: Inlink): boolean {
    if (row.run !== this.unit.state.run || depth < row.depth || hops < row.hops || flags & ~row.flags) return true;
    return row.cause === 'trap' && row.notes.isWeak === true && !isWeak;
  }

  #discover(row: Row, inlink: Inlink): void {
    const { depth, hops, request, isWeak } = inlink;
    if (row.run !== 0) Object.assign(row, NO_RESULT, { timeMs: null, change: null, grant: 'none', position: null });
    row.run = this.unit.state.run;
    row.depth = depth;
    row.hops = hops;
    row.flags = 0;
    setReferrer(row, inlink);
    row.notes.revisits = undefined;
    row.notes.isWeak = isWeak;
    // A form's tokens are new in each run. A link reused from an unchanged page brings none: the row still has them.
    if (request) row.notes.request = request;
    this.discovered.push(row);
  }

  #applyOffer(row: Row, inlink: Inlink): Reached {
    this.unit.edit(row);
    if (row.run !== this.unit.state.run) this.#discover(row, inlink);
    row.notes.isWeak &&= inlink.isWeak;
    const gained = inlink.flags & ~row.flags;
    const shorter = inlink.depth < row.depth;
    // The rules should see the page that made the difference.
    if (shorter || (row.grant === 'none' && gained)) setReferrer(row, inlink);
    // A link reused from an unchanged page brings no data: the row still has it.
    if (gained & WITH_DATA && inlink.data !== undefined) row.notes.data = inlink.data;
    row.depth = Math.min(row.depth, inlink.depth);
    row.hops = Math.min(row.hops, inlink.hops);
    row.flags |= inlink.flags;
    return { row, wasRefused: row.grant === 'none', gained, shorter };
  }

  async #saveLinks(): Promise<void> {
    const unsaved = this.#unsaved;
    this.#unsaved = [];
    if (unsaved.length === 0) return;
    const lists = unsaved.map(({ page, list, unresolved }): [number, Uint8Array] => {
      unresolved.forEach((key, index) => void list.set(index, (this.unit.byKey(key) as Row).id, list.flags(index)));
      return [page.id, list.bytes];
    });
    await this.unit.transaction.insertLinks(lists);
  }

  async #offerStoredLinks(): Promise<void> {
    const pages = [...this.#propagating];
    this.#propagating = new Set();
    if (pages.length === 0) return;
    const ids = pages.filter(({ redirectTo }) => redirectTo === null).map(({ id }) => id);
    const stored = await this.unit.transaction.linksOf(ids, 'current');
    for (const page of pages) {
      if (page.redirectTo !== null) this.#offerRedirect(page, page.redirectTo);
      const bytes = stored.get(page.id);
      const list = bytes && new LinkList(bytes);
      const depth = page.depth + 1;
      const from = fromPage(page);
      for (let index = 0; list && index < list.length; index++) {
        const [id, flags] = [list.id(index), flagsFromLink(list.flags(index))];
        if (!this.seen.covers(id, depth, flags)) merge(this.#byId, id, { depth, hops: 0, flags, ...from });
      }
    }
  }

  #offerRedirect(page: Row, to: string): void {
    const { url, site, depth, hops, flags, referrer, notes } = page;
    // Many sites send an unknown address to their home page or their login.
    if (isGuessedSitemap(flags) && !/sitemap|\.xml\b/i.test(to.replace(/\?.*/, ''))) return;
    const crossSite = siteOf(targetOf(to), this.unit.state.local) !== site;
    const from = {
      referrer: url,
      referer: refererFor(notes.referer ?? referrer, url) ?? '',
      referrerDigest: notes.request?.digest,
    };
    const given = { data: notes.data, request: requestAfterRedirect(page, to), isWeak: notes.isWeak };
    const staysPage = flags & (SHOWN_AS_PAGE | IN_SITEMAP | STARTING_POINT) && placeOf(url) === placeOf(to);
    const handedOn = afterRedirect(flags, crossSite) | (staysPage ? SHOWN_AS_PAGE : 0);
    this.offer(to, { depth, hops: hops + 1, flags: handedOn, ...from, ...given });
  }
}
