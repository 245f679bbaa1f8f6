import { crc32 } from 'node:zlib';

import { originOf, withoutFragment } from './url/target.js';

/** What a page's markup says of the Referer, as written. */
export interface NamedPolicies {
  /** The content of each `<meta name=referrer>`. */
  page: string[];
  /** Each URL of a tag, with that tag's `referrerpolicy` or `rel`. */
  links: [url: string, value: string][];
}

/** As in browsers, a longer Referer is cut down to its origin. */
const MOST_LENGTH = 4096;

/**
 * The Referer for `url` under strict-origin-when-cross-origin. Both are in the form of `Target.url`, so they have no
 * credentials, and no fragment but a route. A local folder without a public address is served under `.invalid`.
 */
export function refererFor(page: string | null | undefined, url: string): string | undefined {
  if (!page || (page.startsWith('https:') && !url.startsWith('https:'))) return undefined;
  const origin = originOf(page);
  if (origin.endsWith('.invalid')) return undefined;
  return origin === originOf(url) && page.length <= MOST_LENGTH ? withoutFragment(page) : `${origin}/`;
}

/** The policies that reveal less than the default. A policy that reveals more is not obeyed. */
type Policy = 'no-referrer' | 'same-origin' | 'origin';

/** A page's policy. Where single links have their own, those are listed by a checksum of their URL. */
export type ReferrerPolicy = Policy | { page?: Policy; links: Record<number, Policy> };

const POLICIES = new Map<string, Policy | undefined>([
  ['no-referrer', 'no-referrer'],
  ['noreferrer', 'no-referrer'],
  ['never', 'no-referrer'],
  ['same-origin', 'same-origin'],
  ['origin', 'origin'],
  ['strict-origin', 'origin'],
  ['no-referrer-when-downgrade', undefined],
  ['origin-when-cross-origin', undefined],
  ['strict-origin-when-cross-origin', undefined],
  ['unsafe-url', undefined],
]);

/** As in a browser, the last word that names a policy counts. */
function policyIn(words: string): Policy | undefined {
  const named = words.toLowerCase().split(/[\s,]+/);
  return POLICIES.get(named.findLast((word) => POLICIES.has(word)) ?? '');
}

/** A policy that reveals no more than either of the two. */
function stricter(one: Policy | undefined, other: Policy | undefined): Policy | undefined {
  return one && other && one !== other ? 'no-referrer' : (one ?? other);
}

/** A page's `<meta name=referrer>` counts before its header. */
export function referrerPolicyOf(named: NamedPolicies, header: string | undefined): ReferrerPolicy | undefined {
  const page = header === undefined && named.page.length === 0 ? undefined : policyIn([header, ...named.page].join());
  let links: Record<number, Policy> | undefined;
  for (const [url, value] of named.links) {
    const [key, policy] = [crc32(url), policyIn(value)];
    if (policy === undefined) continue;
    links ??= {};
    links[key] = stricter(links[key], policy) as Policy;
  }
  return links ? { page, links } : page;
}

/** What stands for the page in a Referer for `url`: empty for nothing, undefined for the page itself. */
export function refererUnder(named: ReferrerPolicy | undefined, page: string | null, url: string): string | undefined {
  const policy = typeof named === 'object' ? stricter(named.page, named.links[crc32(withoutFragment(url))]) : named;
  if (policy === undefined || page === null) return undefined;
  if (policy === 'origin') return `${originOf(page)}/`;
  return policy === 'same-origin' && originOf(page) === originOf(url) ? undefined : '';
}
