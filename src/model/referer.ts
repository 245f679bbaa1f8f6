import { originOf, withoutFragment } from '../links/target.js';

/** As in browsers, a longer one is cut down to its origin. */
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

/** Those that tell less than the default. One that tells more is not obeyed. */
export type ReferrerPolicy = 'no-referrer' | 'same-origin' | 'origin';

const STRICTER = new Map<string, ReferrerPolicy>([
  ['no-referrer', 'no-referrer'],
  ['never', 'no-referrer'],
  ['same-origin', 'same-origin'],
  ['origin', 'origin'],
  ['strict-origin', 'origin'],
]);
const META = /<meta\s(?=[^<>]{0,200}?\bname\s*=\s*["']?referrer\b)[^<>]{0,200}?\bcontent\s*=\s*["']?([\w-]+)/i;

/** A page's `<meta name=referrer>` counts before its header, and the last of the header's list before the others. */
export function referrerPolicyOf(head: string, header: string | undefined): ReferrerPolicy | undefined {
  const named = (head.includes('eferrer') ? META.exec(head)?.[1] : undefined) ?? header?.split(',').at(-1);
  return named === undefined ? undefined : STRICTER.get(named.trim().toLowerCase());
}

/** What stands for the page in a Referer for `url`: empty for nothing, undefined for the page itself. */
export function refererUnder(policy: ReferrerPolicy | undefined, page: string | null, url: string): string | undefined {
  if (policy === undefined || page === null) return undefined;
  if (policy === 'origin') return `${originOf(page)}/`;
  return policy === 'same-origin' && originOf(page) === originOf(url) ? undefined : '';
}
