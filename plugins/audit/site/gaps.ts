// What the crawl did not see, and what the audit therefore cannot say.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Crawl, Resource } from '../../../src/index.js';
import { compareText } from '../../checking/faults.js';
import { counted } from '../../checking/output/wording.js';
import type { Facts } from '../pageRecords.js';
import type { Links } from './linkChecks.js';
import type { Site } from './Site.js';

const SITEMAP_NAME = /sitemap[^/]*$|\.xml(\.gz)?$/i;

function some(urls: string[], noun: string): string {
  const first = urls.reduce((least, url) => (compareText(url, least) < 0 ? url : least));
  return urls.length === 1 ? first : `${counted(urls.length, noun)}, such as ${first}`;
}

function leftOut(resources: Resource[]): string {
  const [{ url, reason }] = resources.sort((a, b) => compareText(a.url, b.url));
  const urls = resources.length === 1 ? url : `${counted(resources.length, 'URL')}, such as ${url}`;
  return `the crawl did not read ${urls}: ${reason ?? 'not fetched'}`;
}

/** Search engines see no more of an error, a forbidden page or a nofollow link than the crawl did. */
function isUnread({ state, status, cause, redirectTo }: Resource): boolean {
  if (cause === 'robots' || cause === 'nofollow' || cause === 'redirects' || redirectTo !== null) return false;
  if (cause === 'status') return status === 429 || status === 503;
  return cause !== null || state === 'DISCOVERED';
}

/** Why links may exist that the audit does not know. */
export function linkGap(site: Site, pages: Facts[], { graph, embedded }: Links): string | undefined {
  const mayBePage = ({ url, mime }: Resource): boolean =>
    mime === null ? graph.inlinksOf(url) > 0 || !embedded.has(url) : mime.includes('html');
  const unread = [...site.resources.values()].filter((one) => isUnread(one) && site.isOwn(one.url) && mayBePage(one));
  if (unread.length > 0) return leftOut(unread);
  const shells = pages.filter(({ standIn }) => standIn === 'shell').map(({ url }) => url);
  return shells.length > 0 ? `scripts build the links of ${some(shells, 'page')}; add --render` : undefined;
}

/** Why sitemaps may list more than the audit knows. */
export function sitemapGap(site: Site, { graph, embedded }: Links): string | undefined {
  const unread = [...site.resources.values()].filter(
    ({ url, state, redirectTo, baseSite }) =>
      state !== 'PARSED' &&
      redirectTo === null &&
      (baseSite || state !== 'FETCH_IGNORED') &&
      SITEMAP_NAME.test(url) &&
      graph.inlinksOf(url) === 0 &&
      !embedded.has(url),
  );
  return unread.length > 0 ? leftOut(unread) : undefined;
}

/** Why a folder's sitemap was passed over, if it has one. */
export function folderSitemapGap({ local }: Crawl, site: Site): string | undefined {
  if (!local || site.crawled.sitemaps().size > 0 || !existsSync(join(local.path, 'sitemap.xml'))) return undefined;
  return "a folder's sitemap is read only if --as gives it the top of a host as its address";
}

export function* notesOn(site: Site, pages: Facts[], { unverifiable }: Links): Iterable<string> {
  const isAbroad = (url: string): boolean => !site.resources.get(url)?.baseSite;
  const moved = pages.filter((page) => isAbroad(site.canonicalElsewhere(page) ?? page.url));
  if (moved.length > pages.length / 2) {
    const { origin } = new URL(site.canonicalElsewhere(moved[0]) as string);
    yield `Titles and content were not checked on ${counted(moved.length, 'page')} whose canonical is on another site, ` +
      `such as ${origin}. Audit that site, or a build folder with --as ${origin}/.`;
  }
  const named = new Set(
    pages.flatMap((page) => [...(page.canonicals ?? []), ...(page.alternates ?? []).map(([, url]) => url)]),
  );
  const unasked = [...named].filter((url) => isAbroad(url) && site.resources.get(url)?.cause === 'rule');
  if (unasked.length > 0)
    yield `Canonical and hreflang links to other sites were not followed: ${some(unasked, 'URL')}. Set plugin.audit.external=true to check them.`;
  const doubtful = unverifiable.filter(
    ({ url }) => !['limit', 'robots'].includes(site.resources.get(url)?.cause ?? ''),
  );
  if (doubtful.length > 0)
    yield `Links could not be verified to ${some(
      doubtful.map(({ url }) => url),
      'URL',
    )}: ${doubtful[0].reason}.`;
  if (site.catchAll) yield `At ${site.catchAll.url}, ${site.catchAll.fault.reason}.`;
}
