import type { Document } from '../links/Document.js';
import { Range, Sign } from './codes.js';

const MOST_BYTES = 20_000;
const MOST_PROSE = 500;
const MOST_CODE = 500;

const MAY_LEAVE = /location(\.href|\.replace)?\s*[=(]/i;
const LEAVES = /\blocation(?:\.href)?\s{0,5}(?:=|\.(?:replace|assign)\()\s{0,5}["'`]([^"'`]{1,400})/;
/** Such a script may leave only for a guest, or after a click. */
const CONDITION = /\b(if|catch|then|function\s+\w+)\b|click|&&|\|\|/;

/** Whether a small page has a Refresh, or code that may send its visitor on. */
export function mayForward({ facts, utf8 }: Document): boolean {
  return facts.has(Sign.REFRESH) || (utf8.includes('location') && MAY_LEAVE.test(utf8.toString('latin1')));
}

/** Where a page that has little to say sends its visitor, by a Refresh or a script. */
export function forwardingOf(document: Document): string | undefined {
  if (document.utf8.length > MOST_BYTES || document.pageText.prose.length >= MOST_PROSE) return undefined;
  const facts = document.factsWithText;
  // A long wait is a session's time limit.
  const refreshes = facts.has(Sign.REFRESH) && !/content=["']?\s{0,5}(\d{3,}|[3-9]\d)\s{0,5}[;,]/i.test(document.text);
  const refresh = refreshes ? document.details.find(({ tag, malformed }) => tag === 'meta' && !malformed) : undefined;
  const scripts = facts.values(Range.SCRIPT_CODE).filter((code) => code.length <= MOST_CODE && !CONDITION.test(code));
  const href = refresh?.url ?? scripts.map((code) => LEAVES.exec(code)?.[1]).find(Boolean);
  const target = href === undefined ? undefined : document.target(href);
  return target?.origin ? target.url.split('#')[0] : undefined;
}
