import type { Document } from '../html/links/Document.js';
import { saysNofollow } from '../html/links/directives.js';
import { IN_ROBOTS_TXT, IN_SITEMAP, IS_SITEMAP } from '../model/flags.js';
import { strippedLink } from '../model/url/stripParams.js';
import { resolveTarget, type Target } from '../model/url/target.js';
import type { LinkPacker } from './LinkPacker.js';
import type { PageTask } from './protocol.js';
import type { PageRequests } from './ThinkerPage.js';
import type { HtmlPage } from './ThinkerPart.js';

type Scan = ReturnType<Document['scan']>;

function obeysNofollow({ userAgent, headers }: PageTask, scan: Scan | undefined): boolean {
  const header = headers['x-robots-tag'];
  if (userAgent === null || (header === undefined && !scan?.robots.length)) return false;
  return saysNofollow(scan?.robots ?? [], header, userAgent);
}

const HEAD_BYTES = 64 * 1024;

function mayHoldNofollow(body: Buffer): boolean {
  return /<meta\s[^<>]*(nofollow|none)/i.test(body.toString('latin1', 0, HEAD_BYTES));
}

export async function holdsSitemap({ url, maxBytes }: PageTask, body: Buffer): Promise<boolean> {
  return (await import('../html/links/sitemap.js')).readSitemap(body, url, maxBytes) !== undefined;
}

/** Returns whether the body is a sitemap. */
async function addSitemap(packer: LinkPacker, task: PageTask, body: Buffer): Promise<boolean> {
  const { readSitemap } = await import('../html/links/sitemap.js');
  const sitemap = readSitemap(body, task.url, task.maxBytes);
  if (!sitemap) return false;
  const pages = sitemap.pages.map((page) => strippedLink(page, task.url, task.strippedParams ?? []));
  packer.add(pages, { marks: IN_SITEMAP });
  packer.add(sitemap.sitemaps, { marks: IN_SITEMAP | IS_SITEMAP });
  return true;
}

/** Adds the page's own links, unless a plugin said not to, and those that plugins follow. */
export async function addLinks(
  packer: LinkPacker,
  { task, body, document }: HtmlPage,
  requests: PageRequests | undefined,
  moreLinks: () => Target[],
): Promise<{ scan: Scan | undefined; isSitemap: boolean; malformed: Scan['malformed'] }> {
  const ownLinks = !task.checkOnly && !requests?.skipLinks;
  const isSitemap = ownLinks && task.maybeSitemap && (await addSitemap(packer, task, body));
  const follows = task.checkOnly ? [] : (requests?.follows ?? []);
  // A page whose links are skipped is still scanned for nofollow, which also holds for the links that plugins follow.
  const needsScan = ownLinks ? !isSitemap : follows.length > 0 && task.userAgent !== null && mayHoldNofollow(body);
  const scan = needsScan ? document.scan(packer.sitePrefix) : undefined;
  const nofollow = obeysNofollow(task, scan);
  if (ownLinks && scan) {
    packer.add(scan.links, { nofollow });
    const more = moreLinks();
    if (more.length > 0) packer.add(more, { nofollow });
    packer.add(scan.assets, { asset: true });
  }
  if (ownLinks && task.sitemaps) {
    const sitemaps = task.sitemaps.length > 0 ? task.sitemaps : ['/sitemap.xml'];
    const targets = sitemaps.flatMap((sitemap) => resolveTarget(sitemap, task.url) ?? []);
    packer.add(targets, { marks: IS_SITEMAP | IN_ROBOTS_TXT, probe: task.sitemaps.length === 0 });
  }
  packer.addFollows(follows, nofollow);
  const malformed = [...(ownLinks && scan ? scan.malformed : []), ...(requests?.malformed ?? [])];
  return { scan, isSitemap, malformed };
}
