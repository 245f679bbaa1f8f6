import { OPENING_LETTERS, Trait } from '../../html/signature/codes.js';
import { resolveTarget } from '../../model/url/target.js';
import { recordsOfPage } from '../../store/storage/recordsOfPage.js';
import { IMAGE_LETTERS, SENTENCE_LETTERS } from './measure.js';
import type { Page, Pages } from './Pages.js';
import type { SiteNorms } from './SiteNorms.js';
import { LIST_LINKS, type ListLinks } from './slots.js';

/** Without excerpts or headings, so many links by their pages' names make a list, and so many by any text an index. */
const [LEAST_PLAIN_ITEMS, LEAST_INDEX_LINKS] = [2, 10];
/** Beside its excerpts, a list may say so much of its own: a count of comments, a time to read. */
const OWN_SHARE = 1 / 3;

/** Whether the piece stands on `source`, or begins as one of its texts does. */
function isFrom(source: Page, { pieces }: Page, index: number): boolean {
  if (source.hashes.has(pieces.hashes[index])) return true;
  return pieces.lettersOf(index) >= OPENING_LETTERS && source.pieces.openings.includes(pieces.openings[index]);
}

/** Reads a page that may be a list, piece by piece. */
class ListReader {
  /** The page of the item that is being read. */
  #item: Page | undefined;
  readonly #counts = { headlines: 0, plainItems: 0, links: 0, repeated: 0, own: 0 };

  constructor(
    private readonly page: Page,
    private readonly norms: SiteNorms,
    private readonly dates: number[],
  ) {}

  get isList(): boolean {
    const { headlines, plainItems, links, repeated, own } = this.#counts;
    const hasItems = headlines > 0 || plainItems >= (repeated >= SENTENCE_LETTERS ? 1 : LEAST_PLAIN_ITEMS);
    return (hasItems || links >= LEAST_INDEX_LINKS) && own <= repeated * OWN_SHARE;
  }

  /** `target` is the page of the last link. Answers false for a piece that is the page's own content. */
  read(index: number, target: Page | undefined): boolean {
    const { page, norms } = this;
    const { pieces } = page;
    const [hash, isHeading] = [pieces.hashes[index], pieces.is(index, Trait.IN_HEADING)];
    const letters = pieces.is(index, Trait.IMAGE) ? IMAGE_LETTERS : pieces.lettersOf(index);
    if (letters === 0 || pieces.is(index, Trait.IN_CONTROL | Trait.IS_PLACEHOLDER)) return true;
    const linked = pieces.is(index, Trait.IN_LINK) ? target : undefined;
    const other = linked?.row.id === page.row.id ? undefined : linked;
    if (other && this.#opensItem(index, other)) return true;
    if (norms.isFrame(hash)) return true;
    if (other && letters < SENTENCE_LETTERS) this.#counts.links++;
    else if (pieces.is(index, Trait.IS_NAME) || (isHeading && linked && !other)) this.#item = undefined;
    else if ([this.#item, other].some((source) => source && isFrom(source, page, index)))
      this.#counts.repeated += letters;
    else if (!isHeading && !this.#isCaption(index)) {
      this.#counts.own += letters;
      return this.#item !== undefined && letters < SENTENCE_LETTERS;
    }
    return true;
  }

  #isCaption(index: number): boolean {
    const { pieces } = this.page;
    const isLabel = pieces.lettersOf(index) < OPENING_LETTERS && this.norms.isLabel(pieces.hashes[index]);
    return this.#item !== undefined && (isLabel || this.dates.includes(index));
  }

  #opensItem(index: number, target: Page): boolean {
    const { pieces } = this.page;
    const [hash, isHeadline] = [pieces.hashes[index], pieces.is(index, Trait.IN_HEADING)];
    if (!pieces.is(index, Trait.TEXT) || target === this.#item) return false;
    if (this.norms.isFrame(hash) && (!isHeadline || pieces.is(index, Trait.IS_NAME))) return false;
    if (!isHeadline && !this.#headingsOf(target, 0).includes(hash)) return false;
    // A post links to its category, which shows the post's text. Of the two, the list has the link in a heading.
    const own = this.#headingsOf(this.page, isHeadline ? Trait.IN_LINK : 0);
    const linksBack = (at: number): boolean =>
      own.includes(target.pieces.hashes[at]) && (!isHeadline || target.pieces.is(at, Trait.IN_HEADING));
    if (target.pieces.where(Trait.IN_LINK).some(linksBack)) return false;
    this.#item = target;
    this.#counts[isHeadline ? 'headlines' : 'plainItems']++;
    return true;
  }

  /** The hashes of a page's own title and headings that have none of the `unwanted` traits. */
  #headingsOf({ pieces }: Page, unwanted: number): number[] {
    const headings = pieces
      .where(Trait.IS_NAME | Trait.IN_HEADING)
      .filter((index) => pieces.is(index, Trait.TEXT) && !pieces.is(index, unwanted));
    return headings.map((index) => pieces.hashes[index]).filter((hash) => !this.norms.isFrame(hash));
  }
}

/** Whether the page has nothing but links to other pages, and what those pages say too. */
export async function isListing(page: Page, pages: Pages, norms: SiteNorms): Promise<boolean> {
  const { row, pieces } = page;
  const record = await recordsOfPage(pages.store, LIST_LINKS, row.id, 'current');
  if (record === undefined) return false;
  const { base, links, dates }: ListLinks = JSON.parse(record);
  const [urls, reader] = [new Map(links), new ListReader(page, norms, dates)];
  let target: Page | undefined;
  // Of a long list only the start is stored with its links. It stands for the rest.
  for (let index = 0; index < pieces.count && pieces.keys[index] !== 0; index++) {
    if (pieces.is(index, Trait.LINK)) {
      const url = urls.has(index) ? resolveTarget(urls.get(index) as string, base)?.url : undefined;
      target = url === undefined ? undefined : await pages.at(url);
    }
    if (!reader.read(index, target)) return false;
  }
  return reader.isList;
}
