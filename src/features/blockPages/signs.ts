// The signs by which one answer is told from a new version of the page that stood at its URL.

import type { Comparison } from '../../html/signature/compare.js';
import type { Reason } from '../../model/Reason.js';
import type { StoredCopy } from '../../model/rows.js';
import { becauseOfBlock } from './reasons.js';

/** An error in plain text or JSON is no longer. */
const MOST_MESSAGE_BYTES = 1024;
/** A shorter list may well run empty. */
const LEAST_RECORDS = 5;
/** A shrinking by less is an edit, whatever else it is. */
const LEAST_SHRINKAGE = 20;

function isHtml({ mime }: StoredCopy): boolean {
  return mime === 'text/html' || mime === 'application/xhtml+xml';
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

/** False for most edits, which spares reading their blocks. */
export function mayBeBlockPage(old: StoredCopy, copy: StoredCopy): boolean {
  const [was, is] = [old.signature, copy.signature];
  if (was?.length === undefined || is?.length === undefined || was.length - is.length >= LEAST_SHRINKAGE) return true;
  const signs = ['outline', 'shows', 'notice', 'rendered', 'closed'] as const;
  return signs.some((sign) => was[sign] !== is[sign]) || (copy.records ?? 0) < (old.records ?? 0);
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
  // The last page of a list shrinks with the list.
  if ((change.isTrimmed && keepsHeadings) || ((old.records ?? 0) > 1 && copy.records)) return undefined;
  // A file that its author has cut down keeps its title and its date. A failing program as a rule sends no date.
  const isEdited = change.keepsName && !change.lostFrame && (!change.isOneLine || hasValidator(copy));
  if (change.isEmptied && !isEdited) return becauseOfBlock('blockPages.contentGone');
  const hasFewerLinks = (is?.links ?? 0) <= (was?.links ?? 0) / 2;
  const isStranger = change.lostFrame && !change.keepsName && hasFewerLinks;
  return isStranger && (change.isShort || change.isHalved) ? becauseOfBlock('blockPages.frameGone') : undefined;
}

/** What stands in the page's way, if a 2xx answer is no new version of the earlier one. */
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
  const isReadOtherwise = copy.reading !== old.reading && !change.isShorter;
  return (
    block ??
    ((old.records ?? 0) >= LEAST_RECORDS && !copy.records && !isReadOtherwise
      ? becauseOfBlock('blockPages.noRecords')
      : undefined)
  );
}
