import { type Page, select } from '../../src/index.js';

export const MODIFIED = 'map.modified';

export interface MapConfig {
  format: 'text' | 'sitemap';
}

/** When a page was last changed. The highest `rank` counts: the page's own word, its sitemap's, then its header's. */
export interface Modified {
  url: string;
  time: string;
  rank: number;
}

const META = 'meta[property=article:modified_time], meta[property=og:updated_time], meta[itemprop=dateModified]';
const W3C_DATE = /^\d{4}-\d\d-\d\d(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d))?$/;
/** A program that makes the page anew often gives the present time. */
const LEAST_AGE_MS = 2000;

function emit(page: Page, url: string, text: string | undefined, rank: number): void {
  const time = text?.trim() ?? '';
  if (W3C_DATE.test(time) && !Number.isNaN(Date.parse(time)))
    page.emit(MODIFIED, { url, time, rank } satisfies Modified);
}

export function noteModified(page: Page, { format }: MapConfig): void {
  if (format !== 'sitemap') return;
  if (!page.mime.includes('html')) {
    for (const { url, lastmod } of page.sitemapEntries) emit(page, page.resolve(url) ?? url, lastmod, 2);
    return;
  }
  emit(page, page.url, select(page.root, META)[0]?.attribs.content, 3);
  const modified = Date.parse(page.headers['last-modified']);
  const now = Date.parse(page.headers.date) || Date.now();
  if (now - modified >= LEAST_AGE_MS) emit(page, page.url, new Date(modified).toISOString().replace('.000', ''), 1);
}
