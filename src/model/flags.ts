// How a resource has been reached, as bits. Bits only ever add up, so the sum, and with it the rules' decision, does
// not depend on the order in which pages were read. The values are part of the stored format.

import type { Resource } from '../api/records.js';

export interface LinkType {
  asset: boolean;
  crossSite: boolean;
  checkOnly: boolean;
}

export function linkFlag(asset: boolean, crossSite: boolean, checkOnly: boolean): number {
  return 1 << ((asset ? 1 : 0) | (crossSite ? 2 : 0) | (checkOnly ? 4 : 0));
}

const LINK_TYPES: LinkType[] = Array.from({ length: 8 }, (_, index) => ({
  asset: (index & 1) !== 0,
  crossSite: (index & 2) !== 0,
  checkOnly: (index & 4) !== 0,
}));

/** Link types that are followed come before link types that are only checked. */
export function linkTypesIn(bits: number): LinkType[] {
  const types = LINK_TYPES.filter((_, index) => bits & (1 << index));
  // A page's probe is followed as any link. It has the bits of a check so that a real link still adds one.
  return (bits & (IS_PROBE | STARTING_POINT)) === IS_PROBE
    ? types.map((type) => ({ ...type, checkOnly: false }))
    : types;
}

/** Masks over the eight bits of `linkFlag`: as an asset, to be followed and not only checked, and from the same site. */
export const AS_ASSET = 0b1010_1010;
export const IN_FULL = 0b0000_1111;
export const SAME_SITE = 0b0011_0011;

/** Linked from a page that says nofollow. */
export const NOFOLLOW = 1 << 8;
export const WITH_DATA = 1 << 9;
export const IS_SITEMAP = 1 << 10;
export const IN_SITEMAP = 1 << 11;
export const IN_ROBOTS_TXT = 1 << 12;
export const STARTING_POINT = 1 << 13;
export const IS_BASE = 1 << 14;
export const IS_PROBE = 1 << 15;
// No link carries the next three flags, which are for a crawl with several starting points, in which no row is IS_BASE.
export const LISTED = 1 << 20;
/** The first listed URL of its site. */
export const OPENS_SITE = 1 << 21;
/** Set by the scope decision, for readers that do not have the list of starting points. */
export const ON_LISTED_SITE = 1 << 22;
/** A page with one of these flags is read together with the sitemaps of its site's robots.txt. */
export const BRINGS_SITEMAPS = IS_BASE | OPENS_SITE;

/** A number that a feature gives to a link, and that the link's target keeps. The feature knows what it means. */
export type LinkLabel = 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7;
/** The one label whose link still counts as a same-site link. It vouches that the target is a page. */
export const PAGE_LABEL = 6;
/** A row has a bit for each label, from this one on. */
const FIRST_LABEL = 23;
const ANY_LABEL = 0xff << FIRST_LABEL;
export const SHOWN_AS_PAGE = 1 << (FIRST_LABEL + PAGE_LABEL);
/** A stored link has only 16 bits. No real link is IS_BASE, so on a link that bit says that these flags hold a label. */
const LABEL_DIGITS = [IS_SITEMAP, IN_SITEMAP, STARTING_POINT];

export function withLabel(link: number, label: LinkLabel): number {
  return LABEL_DIGITS.reduce((bits, digit, at) => (label & (1 << at) ? bits | digit : bits & ~digit), link | IS_BASE);
}

export function hasLabel(flags: number, label: LinkLabel): boolean {
  return (flags & (1 << (FIRST_LABEL + label))) !== 0;
}

/** The flags that a link gives to its target. */
export function flagsFromLink(link: number): number {
  if (!(link & IS_BASE)) return link;
  const label = LABEL_DIGITS.reduce((sum, digit, at) => (link & digit ? sum | (1 << at) : sum), 0);
  const flags = (link & ~(IS_BASE | IS_SITEMAP | IN_SITEMAP | STARTING_POINT)) | (1 << (FIRST_LABEL + label));
  return flags & SHOWN_AS_PAGE ? flags : flags & ~SAME_SITE;
}

/** Whether a link leads to the resource, which is then more than an asset or a checked URL. */
export function isPage(flags: number): boolean {
  return (flags & ((IN_FULL & ~AS_ASSET) | NOFOLLOW)) !== 0;
}

/** Whether the URL is the usual place of a sitemap, and nothing names it. */
export function isGuessedSitemap(flags: number): boolean {
  return (flags & (IS_PROBE | IS_SITEMAP | IN_FULL | NOFOLLOW)) === (IS_PROBE | IS_SITEMAP);
}

/** Whether the request was a guess that has failed, and no page links to it. Such a row is no part of the results. */
export function isFailedProbe({
  flags,
  state,
  change,
}: { flags: number } & Pick<Resource, 'state' | 'change'>): boolean {
  if ((flags & (IS_PROBE | IN_FULL | NOFOLLOW)) !== IS_PROBE) return false;
  return flags & IS_SITEMAP
    ? state !== 'PARSED' && state !== 'DISCOVERED'
    : state.startsWith('FETCH_') && change !== 'gone';
}

/** A redirect hands its flags on to its target, but not the labels of its own URL. */
export function afterRedirect(flags: number, crossSite: boolean): number {
  const bits = flags & ~ANY_LABEL;
  return crossSite ? (bits & ~(SAME_SITE | ON_LISTED_SITE)) | ((bits & SAME_SITE) << 2) : bits;
}
