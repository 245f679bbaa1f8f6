import { AS_ASSET, flagsFromLink, IN_ROBOTS_TXT, IN_SITEMAP } from '../../model/flags.js';
import { LinkList } from '../../store/storage/LinkList.js';
import type { Storage } from '../../store/storage/Storage.js';
import { Aliases } from './client/Aliases.js';
import { RESOURCE } from './client/data.js';
import { LINK_KINDS } from './client/format.js';
import { PackedLists } from './PackedLists.js';
import type { RunResources } from './RunResources.js';

const PAGES_PER_READ = 500;
/** At up to three bytes each, more links would make a file that a browser is slow to open. */
const MOST_LINKS = 10_000_000;

const [LINK, ASSET, REDIRECT, SITEMAP] = LINK_KINDS.keys();

export interface LinkGraph {
  packed: string;
  isWhole: boolean;
  /** By the index of each of the run's `troubles`: the resources that link to it. */
  referrers: Map<number, number[]>;
}

/** A page's links to itself say nothing about the site. */
function linksFrom(from: number, stored: Uint8Array | undefined, resources: RunResources): number[] {
  const links: number[] = [];
  const add = (to: number | undefined, kind: number): unknown =>
    to !== undefined && links.push(to * LINK_KINDS.length + kind);
  const redirect = resources.redirects.get(from);
  if (redirect !== undefined) add(resources.indexOf(redirect), REDIRECT);
  const list = stored && new LinkList(stored);
  if (!list) return links;
  const allFlags = Array.from({ length: list.length }, (_, index) => flagsFromLink(list.flags(index)));
  // What a sitemap names beside its entries, such as their translations, is no page's link either.
  const isSitemap = allFlags.some((flags) => flags & IN_SITEMAP);
  for (const [index, flags] of allFlags.entries()) {
    const to = resources.indexById[list.id(index)];
    if (to === from || flags & IN_ROBOTS_TXT || (isSitemap && !(flags & IN_SITEMAP))) continue;
    add(to, isSitemap ? SITEMAP : flags & AS_ASSET ? ASSET : LINK);
  }
  return links;
}

/** Packs the links between the run's URLs, and counts in each row the links that lead to it. */
export async function linkGraph(storage: Pick<Storage, 'read'>, resources: RunResources): Promise<LinkGraph> {
  const { rows, readIds, troubles } = resources;
  const lists = new PackedLists();
  const referrers = new Map([...troubles.keys()].map((index): [number, number[]] => [index, []]));
  const aliases = new Aliases(resources.aliases);
  const reached = rows.map((_, index) => aliases.reachedBy(index));
  const lastReferrer = new Int32Array(rows.length).fill(-1);
  const linksIn = new Uint32Array(rows.length);
  let total = 0;
  for (let start = 0; start < rows.length; start += PAGES_PER_READ) {
    const pages = rows.slice(start, start + PAGES_PER_READ).map((_, offset) => start + offset);
    const ids = pages.flatMap((page) => readIds.get(page) ?? []);
    const stored = await storage.read((store) => store.linksOf(ids, 'current'));
    for (const from of pages) {
      const links = linksFrom(from, stored.get(readIds.get(from) ?? 0), resources);
      total += links.length;
      if (total <= MOST_LINKS) lists.add(links);
      for (const link of links) {
        const to = Math.floor(link / LINK_KINDS.length);
        const ownReferrers = referrers.get(to);
        if (ownReferrers && ownReferrers.at(-1) !== from) ownReferrers.push(from);
        // A duplicate has the links of its original, and a redirect or a sitemap is no page.
        if (aliases.originalOf(from) !== from || link % LINK_KINDS.length > ASSET) continue;
        for (const page of reached[to]) {
          if (page !== from && lastReferrer[page] !== from) linksIn[page]++;
          lastReferrer[page] = from;
        }
      }
    }
  }
  for (const [index, row] of rows.entries()) row[RESOURCE.linksIn] = linksIn[aliases.originalOf(index)];
  return { packed: lists.toBase64(), isWhole: total <= MOST_LINKS, referrers };
}
