import { linkPlaces, type Page } from '../../src/index.js';

/** In a URL that a script is yet to fill in, as in `{{ url }}` or `<%= url %>`. */
export const PLACEHOLDER = /[{<]|\[\[/;

/** Adds what a page's templates and `srcdoc` frames display. A template may never be used, so these are guesses. */
export function followEmbeddedAssets(page: Page): void {
  const { url, body, mime, headers } = page;
  const known = new Set(page.links.map(({ start }) => start));
  for (const link of linkPlaces({ url, body, mime, contentType: headers['content-type'] }).links) {
    if (link.kind !== 'asset' || known.has(link.start) || PLACEHOLDER.test(link.href)) continue;
    page.follow(link.url, { kind: 'asset', probe: true });
  }
}
