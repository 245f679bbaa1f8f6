import { OPENING_LETTERS, Trait } from '../../html/signature/codes.js';
import { IMAGE_LETTERS, SENTENCE_LETTERS } from './measure.js';
import type { Page, Pages } from './Pages.js';
import type { SiteNorms } from './SiteNorms.js';
import { LIST_LINKS, type ListLinks } from './slots.js';

/** Without excerpts or headings, so many links by name make a list. */
const LEAST_PLAIN_ITEMS = 3;
/** Beside its excerpts, a list may say so much of its own: a count of comments, a time to read. */
const OWN_SHARE = 1 / 3;

function namesOf({ pieces }: Page): number[] {
  return pieces.where(Trait.IS_NAME).map((index) => pieces.hashes[index]);
}

/** Whether the piece stands on `source`, or begins as one of its texts does. */
function isFrom(source: Page, { pieces }: Page, index: number): boolean {
  if (source.hashes.has(pieces.hashes[index])) return true;
  return pieces.lettersOf(index) >= OPENING_LETTERS && source.pieces.openings.includes(pieces.openings[index]);
}

/** A post links to its category, which shows the post's text. Of the two, the list is the one with the link in a heading. */
function listsInTurn(target: Page, page: Page, isHeadline: boolean): boolean {
  const [{ pieces }, names] = [target, namesOf(page)];
  const isBack = (index: number): boolean =>
    names.includes(pieces.hashes[index]) && (!isHeadline || pieces.is(index, Trait.IN_HEADING));
  return pieces.where(Trait.IN_LINK).some(isBack);
}

/** Adds up a page that may be a list, piece by piece. */
class Tally {
  /** The page of the item that is being read. */
  item: Page | undefined;
  headlines = 0;
  plainItems = 0;
  repeated = 0;
  own = 0;

  get isList(): boolean {
    const hasItems =
      this.headlines > 0 ||
      this.plainItems >= LEAST_PLAIN_ITEMS ||
      (this.plainItems > 0 && this.repeated >= SENTENCE_LETTERS);
    return hasItems && this.own <= this.repeated * OWN_SHARE;
  }
}

/** Whether the page has nothing but links to other pages, and what those pages say too. */
export async function isListing(page: Page, pages: Pages, norms: SiteNorms): Promise<boolean> {
  const { row, pieces } = page;
  const [chunk] = await pages.store.recordsAfter(LIST_LINKS, row.id - 1, 1, 'current');
  if (chunk?.position !== row.id) return false;
  const { links, dates }: ListLinks = JSON.parse(chunk.lines);
  const urls = new Map(links);
  const tally = new Tally();
  let target: Page | undefined;

  for (let index = 0; index < pieces.count; index++) {
    const hash = pieces.hashes[index];
    // Of a long list only the start is stored with its links. It stands for the rest.
    if (pieces.keys[index] === 0) break;
    if (pieces.is(index, Trait.LINK)) target = urls.has(index) ? await pages.at(urls.get(index) as string) : undefined;
    const letters = pieces.is(index, Trait.IMAGE) ? IMAGE_LETTERS : pieces.lettersOf(index);
    if (letters === 0 || pieces.is(index, Trait.IN_CONTROL | Trait.IS_PLACEHOLDER)) continue;
    const linked = pieces.is(index, Trait.IN_LINK) && target?.row.id !== row.id ? target : undefined;
    const isHeadline = pieces.is(index, Trait.IN_HEADING);
    if (
      linked &&
      pieces.is(index, Trait.TEXT) &&
      linked !== tally.item &&
      (isHeadline || namesOf(linked).includes(hash))
    ) {
      if (listsInTurn(linked, page, isHeadline) || (norms.isFrame(hash) && !isHeadline)) continue;
      if (pieces.is(index, Trait.IS_NAME) && norms.isFrame(hash)) continue;
      tally.item = linked;
      tally[isHeadline ? 'headlines' : 'plainItems']++;
    } else if (norms.isFrame(hash) || (linked && letters < SENTENCE_LETTERS)) continue;
    else if (pieces.is(index, Trait.IS_NAME)) tally.item = undefined;
    else if ([tally.item, linked].some((source) => source && isFrom(source, page, index))) tally.repeated += letters;
    else if (
      isHeadline ||
      (letters < OPENING_LETTERS && norms.isLabel(hash) && tally.item) ||
      (tally.item && dates.includes(index))
    )
      continue;
    else if (!tally.item || letters >= SENTENCE_LETTERS) return false;
    else tally.own += letters;
  }
  return tally.isList;
}
