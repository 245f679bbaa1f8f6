import type { Page, PageTag } from '../../src/index.js';
import { type FoundLink, foundLink } from './pageRecords.js';

const PROPERTY = /(?:^|\s)(?:og:image(?::url|:secure_url)?|twitter:image(?::src|[0-3])?)(?!\S)/i;

function namesImage(meta: PageTag): boolean {
  return !meta.inTemplate && ['property', 'name'].some((name) => PROPERTY.test(meta.attribute(name)?.text ?? ''));
}

/** The images that Open Graph and Twitter cards show for a page. No browser loads them, so they are not among its links. */
export function shareImagesOf(page: Page): FoundLink[] {
  const images: FoundLink[] = [];
  for (const meta of page.tags('meta').filter(namesImage)) {
    const href = meta.attribute('content')?.text.trim();
    const url = href && page.resolve(href);
    if (href && !url?.startsWith('data:')) images.push(foundLink(url ?? href, 'asset', meta.line));
  }
  return images;
}
