import { mainText, type Page, select } from '../../src/index.js';

/** A page that only holds frames is small, so larger ones are not searched. */
const MOST_BYTES = 64 * 1024;
/** Beside more text than this, an `iframe` is an addition to the page, such as a video or a form. */
const MOST_OWN_TEXT = 200;

/** Markup reads the same in any other encoding, and this costs far less than decoding. */
const markupOf = (page: Page): string => (/^utf-16/i.test(page.encoding) ? page.text : page.body.toString('latin1'));

/** For jobs that fetch no assets: follows the frames of a page whose content they are. */
export function followFrames(page: Page): void {
  if (page.body.length > MOST_BYTES || !/<i?frame\s/i.test(markupOf(page))) return;
  const isWrapper = select(page.root, 'frame').length > 0 || mainText(page.root).length <= MOST_OWN_TEXT;
  for (const { attribs } of isWrapper ? select(page.root, 'frame[src], iframe[src]') : []) {
    const url = page.resolve(attribs.src);
    if (url && page.isBaseSite(url)) page.follow(url);
  }
}
