// Tells whether a page is only another look at a page that the crawl has.

import { Trait } from '../../html/signature/codes.js';
import { beyondFolders, hasCommand, isPaging, namesView } from './kinds.js';
import { type Amounts, measure } from './measure.js';
import type { Page } from './Pages.js';
import { DOUBT } from './slots.js';

/** In letters: what a print view or a reply form adds to its page, and the notice above a form or a history. */
const MOST_ADDED = 200;
const MOST_NOTICE = 120;
const REPEATED_SHARE = 0.6;

export interface Circumstances {
  isFrame(hash: number): boolean;
  /** Pages of the same kind that belong to other pages. What they share is the view's own wording. */
  siblings: Page[];
  /** Whether the site is known to have pages without `noindex`. */
  hasIndexedPages?: boolean;
}

interface Comparison {
  /** What the page says that its source does not, and the letters of its text and links. */
  own: Amounts;
  added: number;
  /** The letters of the source that the page has too, and whether those are most of it. */
  shared: number;
  repeats: boolean;
}

function compare(page: Page, source: Page, { isFrame, siblings }: Circumstances): Comparison {
  const isOwn = (hash: number): boolean =>
    !source.hashes.has(hash) && !isFrame(hash) && !siblings.some(({ hashes }) => hashes.has(hash));
  const whole = measure(source.pieces, (hash) => !isFrame(hash));
  const shared = measure(source.pieces, (hash) => !isFrame(hash) && page.hashes.has(hash));
  const own = measure(page.pieces, isOwn);
  return {
    own,
    added: own.plain + own.links,
    shared: shared.plain + shared.links,
    repeats: shared.plain + shared.links > 0 && shared.plain >= whole.plain * REPEATED_SHARE,
  };
}

function sharesName(page: Page, { pieces }: Page, isFrame: Circumstances['isFrame']): boolean {
  return pieces
    .where(Trait.IS_NAME)
    .some((index) => page.hashes.has(pieces.hashes[index]) && !isFrame(pieces.hashes[index]));
}

/** Where every page says `noindex`, that tells nothing. A page that is its own canonical one says it for a while. */
function isIndexed({ row, signature }: Page, { hasIndexedPages }: Circumstances): boolean {
  return !signature.noindex || signature.canonical === row.url || hasIndexedPages === true;
}

/** Many sites name a wrong canonical address, so the page must also say little that `canonical` does not. */
export function isCopy(page: Page, canonical: Page, isFrame: Circumstances['isFrame']): boolean {
  if ((canonical.signature.canonical ?? canonical.row.url) !== canonical.row.url) return false;
  const { own, added, shared } = compare(page, canonical, { isFrame, siblings: [] });
  if (page.signature.shell || own.values > 0) return false;
  if (page.signature.outline === canonical.signature.outline)
    return added <= Math.min(shared, Math.max(MOST_NOTICE, shared / 10));
  return sharesName(page, canonical, isFrame) && shared > 0 && added <= shared / 10;
}

/** `page` has an address of the `kind`, made from that of `source`. */
export function isView(page: Page, source: Page, kind: string, circumstances: Circumstances): boolean {
  const { row, signature, pieces } = page;
  if (signature.canonical === row.url || source.signature.canonical === row.url || signature.shell) return false;
  const isSameName = signature.outline === source.signature.outline;
  const isHidden = signature.noindex === true && isIndexed(source, circumstances);
  const isNamed = namesView(beyondFolders(kind, source.row.url));
  const pointsBack = signature.canonical === source.row.url;
  if (!(isSameName || isHidden || isNamed || pointsBack || hasCommand(kind))) return false;

  const { own, added, shared, repeats } = compare(page, source, circumstances);
  const news = measure(pieces, (hash) => !source.hashes.has(hash) && !circumstances.isFrame(hash));
  if (repeats && isSameName && news.plain + news.links + news.values === 0)
    return row.url.length > source.row.url.length;
  if (isPaging(kind)) return false;

  const isSystematic = circumstances.siblings.length > 0;
  const isMarked = isNamed || pointsBack || (isHidden && sharesName(page, source, circumstances.isFrame));
  if (repeats && isMarked && added <= Math.max(MOST_ADDED, shared / 4)) return true;
  if (isHidden && isNamed && (isSystematic || hasCommand(kind) || isSameName)) return true;
  const isForm = pieces.where(Trait.FIELD).length > source.pieces.where(Trait.FIELD).length;
  // A reply form shows the latest posts, which may stand on another page of the thread.
  if (isForm && isSystematic && isNamed && hasCommand(kind)) return true;
  if (own.prose > Math.max(MOST_NOTICE, added / 4)) return false;
  if (isForm && isSystematic && hasCommand(kind) && own.plain <= MOST_NOTICE && own.values === 0) return true;
  if (isNamed)
    return (
      isForm || hasCommand(kind) || (isSystematic && (DOUBT.in(row.notes.copy)?.hasEntries === true || own.plain === 0))
    );
  return isHidden && isSystematic && (isForm || own.links >= own.plain);
}
