import { unescape as percentDecode } from 'node:querystring';
import type { Page, Site } from './Site.js';
import { checksumOf, commonRuns, type Sketch, sketchOf } from './sketch.js';

/** What may tell a page without its address. An empty label tells nothing. */
export const LABELS = ['path', 'text', 'title', 'heading', 'slug'] as const;
export type Label = (typeof LABELS)[number];

export interface Profile {
  page: Page;
  sketch: Sketch;
  labels: Record<Label, string>;
}

/** `/Guide/index.html`, `/guide/` and `/guide.php` are one path. */
function loosePathOf(url: string, root: string): string {
  const [path, query] = percentDecode(url.startsWith(root) ? url.slice(root.length) : url).split('?', 2);
  const bare = path.replace(/(?:(?:^|\/)index)?\.(?:[sx]?html?|php|aspx?|jsp|md)$|\/$/i, '');
  return `/${bare}${query ? `?${query}` : ''}`.toLowerCase().replace(/[_ ]/g, '-');
}

function profileOf(site: Site, page: Page, common: Set<number>): Profile {
  const { title, text } = site.textOf(page);
  const path = loosePathOf(page.url, site.root);
  const slug = path.slice(path.lastIndexOf('/') + 1);
  // A copy or a listing shares its words with a content page, and must not stand for it.
  const label = (value: unknown): string => (value ? JSON.stringify([page.isContent, value]) : '');
  return {
    page,
    sketch: sketchOf(text, common),
    labels: {
      path,
      text: label(checksumOf(text)),
      title: label(title.toLowerCase()),
      heading: label(/^# (.{1,200})/m.exec(text)?.[1].toLowerCase()),
      slug: label(/\p{L}{3}/u.test(slug) && !slug.includes('?') && slug),
    },
  };
}

/** Each site's profiles. `pause` lets other work run. */
export async function profilesOf(sites: Site[], pause: () => Promise<void>): Promise<Map<Page, Profile>[]> {
  const common = new Set(
    sites.flatMap((site) =>
      commonRuns(
        [...site.pages.values()].filter(({ isContent }) => isContent),
        (page) => site.textOf(page).text,
      ),
    ),
  );
  const all = sites.map(() => new Map<Page, Profile>());
  for (const [side, site] of sites.entries()) {
    for (const page of site.pages.values()) {
      if (all[side].set(page, profileOf(site, page, common)).size % 1000 === 0) await pause();
    }
  }
  return all;
}
