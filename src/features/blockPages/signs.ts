// The signs by which one answer is told from a new version of the page that stood at its URL.

import type { Comparison } from '../../html/signature/compare.js';
import type { Reason } from '../../model/Reason.js';
import { type StoredCopy, UNREAD } from '../../model/rows.js';
import { HTML_TYPES } from '../../model/types.js';
import { becauseOfBlock } from './reasons.js';

/** An error in plain text or JSON is no longer. */
const MOST_MESSAGE_BYTES = 1024;
/** A shorter list may well run empty, unless a new text stands in its place. */
const LEAST_RECORDS = 5;

function isHtml({ mime }: StoredCopy): boolean {
  return mime !== null && HTML_TYPES.includes(mime);
}

function isBlank({ size, status, signature }: StoredCopy): boolean {
  return size === 0 || status === 204 || signature?.shows === 'blank';
}

function hasValidator({ etag, lastModified }: StoredCopy): boolean {
  return (etag ?? lastModified) !== undefined;
}

/** Whether a page is as short and as unlinked as one that tells of an error. */
export function isBare({ signature }: StoredCopy): boolean {
  return signature?.look !== undefined && !signature.shell;
}

/** False where only markup or a token has changed, which spares reading the blocks. */
export function mayBeBlockPage(old: StoredCopy, copy: StoredCopy): boolean {
  const [was, is] = [old.signature, copy.signature];
  if (was?.length === undefined || is?.length !== was.length) return true;
  const signs = ['outline', 'shows', 'notice', 'rendered', 'closed'] as const;
  return signs.some((sign) => was[sign] !== is[sign]) || (copy.records ?? 0) < (old.records ?? 0);
}

/** A page that its author has cut down keeps its title and its frame. For a mere line that is too little evidence. */
function mayBeCutDown(copy: StoredCopy, change: Comparison): boolean {
  if (!change.keepsName || change.lostFrame) return false;
  return !change.isOneLine || hasValidator(copy) || (change.keepsSurroundings && change.added.length > 0);
}

/** Whether the items have left the page, and do not merely stand in other markup. */
export function hasLostItems({ records = 0 }: StoredCopy, { lost, added }: Comparison): boolean {
  return lost.length >= records && added.length < records;
}

function blockInPage(old: StoredCopy, copy: StoredCopy, change: Comparison): Reason | undefined {
  const [was, is] = [old.signature, copy.signature];
  const keepsHeadings = was?.outline === is?.outline;
  if (was?.rendered && !is?.rendered && (is?.shell || change.isShorter)) return becauseOfBlock('blockPages.unrendered');
  if (change.keepsContent) return undefined;
  if (is?.shows === 'login') {
    if (was?.shows === 'login') return undefined;
    const isRewritten = keepsHeadings && was?.length !== undefined && !change.isHalved && !change.isEmptied;
    if (!isRewritten) return becauseOfBlock('blockPages.password');
  }
  if (is?.notice && !was?.notice && change.isShort) return becauseOfBlock('blockPages.notice');
  if (was?.closed && !is?.closed && change.isHalved) return becauseOfBlock('blockPages.cutOff');
  if ((old.records ?? 0) > 1 && copy.records) return undefined;
  // The last page of a list shrinks with the list.
  if (change.isTrimmed && keepsHeadings)
    return change.isEmptied && change.added.length > 0 ? becauseOfBlock('blockPages.unconfirmed') : undefined;
  if (change.isEmptied && !mayBeCutDown(copy, change)) return becauseOfBlock('blockPages.contentGone');
  if (change.isEmptied && change.lost.length > 0) return becauseOfBlock('blockPages.unconfirmed');
  const hasFewerLinks = (is?.links ?? 0) <= (was?.links ?? 0) / 2;
  const isStranger = change.lostFrame && !change.keepsName && hasFewerLinks;
  return isStranger && (change.isShort || change.isHalved) ? becauseOfBlock('blockPages.frameGone') : undefined;
}

/**
 * What stands in the page's way, if a 2xx answer is no new version of the earlier one. `blockPages.unconfirmed` is for
 * one that may as well be an edit.
 */
export function blockInPlaceOf(old: StoredCopy, copy: StoredCopy, change: Comparison): Reason | undefined {
  if (isBlank(old)) return undefined;
  if (isBlank(copy)) return becauseOfBlock('blockPages.empty');
  const isMessage = change.isShorter && (copy.size ?? Number.POSITIVE_INFINITY) <= MOST_MESSAGE_BYTES;
  if (isHtml(copy) && !isHtml(old)) return change.isShort ? becauseOfBlock('blockPages.otherType') : undefined;
  if (
    !isHtml(copy) &&
    isMessage &&
    (copy.mime !== old.mime || (change.isHalved && !hasValidator(copy) && !copy.records))
  )
    return becauseOfBlock('blockPages.message');
  const block = isHtml(copy) ? blockInPage(old, copy, change) : undefined;
  // New settings may ask for other records of the same page.
  const isReadOtherwise = copy.reading !== old.reading && old.reading !== UNREAD && !change.isShorter;
  const leastRecords = change.added.length > 0 && change.isShort ? 2 : LEAST_RECORDS;
  const lacksRecords = (old.records ?? 0) >= leastRecords && !copy.records && !isReadOtherwise;
  if (!lacksRecords || (block && block[0] !== 'blockPages.unconfirmed')) return block;
  const mayBeEmptied = change.keepsName && !change.lostFrame && change.keepsOwnText && hasLostItems(old, change);
  return becauseOfBlock(mayBeEmptied ? 'blockPages.unconfirmed' : 'blockPages.noRecords');
}
