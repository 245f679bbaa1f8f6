import type { Resource } from '../../../src/index.js';
import { compareText } from '../../checking/faults.js';
import { isHtml, type Site } from './Site.js';
import type { Structure } from './structureChecks.js';

/** The `pages` record. */
export interface PageRow {
  url: string;
  status: number | null;
  finalUrl: string | null;
  title: string | null;
  description: string | null;
  h1: string | null;
  canonical: string | null;
  indexable: boolean;
  words: number | null;
  inlinks: number;
  depth: number | null;
  size: number | null;
  timeMs: number | null;
}

function isPage(resource: Resource, { site, links, listed }: Structure): boolean {
  const { url, state, redirectTo, cause } = resource;
  if (!site.isOwn(url) || (state === 'FETCH_IGNORED' && cause !== 'wall') || state === 'DISCOVERED') return false;
  if (site.crawled.isUp(url)) return isHtml(resource);
  const isLinked = links.graph.inlinksOf(url) > 0 || listed.has(url);
  // An image that fails or redirects is no page, though its response may be HTML.
  return isLinked || (!links.embedded.has(site.pageAt(url)) && (redirectTo !== null || state === 'FETCH_ERROR'));
}

/** A redirect has its own status, and the title and content of the page to which it leads. */
function rowOf(
  { url, status, size, timeMs, redirectTo }: Resource,
  site: Site,
  { graph }: Structure['links'],
): PageRow {
  const way = site.crawled.destinationOf(url);
  const facts = way && site.facts.get(way.last.url);
  const page = site.originalOf(url);
  return {
    url,
    status,
    finalUrl: !way || way.loops ? null : (way.last.redirectTo ?? way.last.url),
    title: facts?.title ?? null,
    description: facts?.description ?? null,
    h1: facts?.h1 ?? null,
    canonical: facts?.canonicals?.[0] ?? null,
    indexable: facts ? redirectTo === null && site.isIndexable(facts) : status === 200 && site.crawled.isUp(url),
    words: facts?.words ?? null,
    inlinks: graph.inlinksOf(page),
    depth: graph.clicksTo(page),
    size,
    timeMs,
  };
}

/** The starting points in their own order, then the other pages by URL. */
export function* pageRows(structure: Structure): Iterable<PageRow> {
  const { site, links } = structure;
  const starts = new Set(site.starts);
  const others = [...site.resources.values()].filter((one) => !starts.has(one.url) && isPage(one, structure));
  const first = site.starts.flatMap((url) => site.resources.get(url) ?? []);
  for (const resource of [...first, ...others.sort((a, b) => compareText(a.url, b.url))])
    yield rowOf(resource, site, links);
}
