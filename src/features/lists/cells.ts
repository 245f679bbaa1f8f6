// Telling a URL from the other things that a list holds.

import { webStart } from '../../config/sites/startingPoint.js';
import type { StartingPoint } from '../../model/fetching.js';

const SCHEME = /^https?:\/\//i;
/** A domain, a whole address, localhost, or a name with a port. The URL parser would also take `3.14` for a host. */
const HOST =
  /^(?:[\p{L}\p{N}_.-]+\.\p{L}[\p{L}\d-]+\.?|(?:\d{1,3}\.){3}\d{1,3}|\[[\da-f:.]+\]|localhost|[a-z][\w-]*(?=:\d))(?::\d{2,5})?$/iu;
const FILE_NAME = /\.(?:html?|php|aspx?|pdf|jpe?g|png|gif|svg|webp|txt|csv|xml|json|js|css|docx?|xlsx?|zip)$/i;
const BULLET = /^(?:[-*•]|\d+[.)])\s+/;
const WRAPPED = /^(?:<(.*)>|["'“„‘](.*)["'”“’][,;]?|=HYPERLINK\("([^"]*)".*|\[[^\]]*\]\((.*)\))$/i;

/** The cell without a bullet, brackets, quotes or a trailing comment. */
function bare(cell: string): string {
  const text = cell
    .split(/\s#/, 1)[0]
    .trim()
    .replace(BULLET, '')
    .replace(/^[\u200b-\u200f]+/, '');
  return WRAPPED.exec(text)?.slice(1).find(Boolean)?.trim() ?? text;
}

/** Only in a file's name or a query is a space likely to be part of the URL, and not the start of a remark. */
function holdsSpaces(text: string): boolean {
  const [, start = '', rest = ''] = /^(\S+) ([^:]*)$/.exec(text) ?? [];
  const inner = start.slice(1, -1);
  return inner.includes('?') || (inner.includes('/') && /\.\w{2,4}$/.test(rest));
}

/** Whether the cell is a URL with its `scheme`, one without, which may be any `name` with a dot, or neither. */
export function likeness(cell: string = ''): 'scheme' | 'name' | undefined {
  const text = bare(cell);
  if (SCHEME.test(text)) return 'scheme';
  const [host] = text.replace(/^\/\//, '').split(/[/?#]/, 1);
  return host.length < 300 && HOST.test(host) && !FILE_NAME.test(host) ? 'name' : undefined;
}

/** Whether the cell is a URL with bytes in or around it that are not UTF-8. */
export function isMisencoded(cell: string): boolean {
  if (!cell.includes('\ufffd')) return false;
  const text = bare(cell);
  return text.includes('\ufffd') && (text.includes('://') || likeness(text.replaceAll('\ufffd', 'e')) !== undefined);
}

/** The cell's starting point, or a phrase that says why it has none. */
export function startIn(cell: string, isWholeLine: boolean): StartingPoint | string {
  if (cell === '') return 'has no URL';
  if (!likeness(cell)) return 'is no http or https URL';
  const text = bare(cell);
  if (/\s/.test(text) && (/[\n\t]|\shttps?:/.test(text) || (isWholeLine && !holdsSpaces(text)))) {
    return 'holds more than a URL. Write a space in a URL as %20';
  }
  try {
    return webStart(text.replace(/^\/\//, ''));
  } catch {
    return 'is a malformed URL';
  }
}
