import { mainText, type Page, select } from '../../src/index.js';

/** A page that only holds frames is small, so larger ones are not searched. */
const MOST_BYTES = 64 * 1024;
/** Beside more text than this, an `iframe` is an addition to the page, such as a video or a form. */
const MOST_OWN_TEXT = 200;

/** Markup reads the same in any other encoding, and this costs far less than decoding. */
const markupOf = (page: Page): string => (/^utf-16/i.test(page.encoding) ? page.text : page.body.toString('latin1'));

/** The frames on the page's own site, if they are its content. */
export function contentFrames(page: Page): string[] {
  if (page.body.length > MOST_BYTES || !/<i?frame\s/i.test(markupOf(page))) return [];
  const isWrapper = select(page.root, 'frame').length > 0 || mainText(page.root).length <= MOST_OWN_TEXT;
  const frames = isWrapper ? select(page.root, 'frame[src], iframe[src]') : [];
  return frames.flatMap(({ attribs }) => page.resolve(attribs.src) ?? []).filter(page.isBaseSite);
}

/** For jobs that fetch no assets. */
export function followFrames(page: Page): void {
  for (const url of contentFrames(page)) page.follow(url);
}
