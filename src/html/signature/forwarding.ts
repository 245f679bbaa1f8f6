import type { Document } from '../links/Document.js';
import { proseOf } from './roughText.js';

const MOST_LENGTH = 20_000;
const MOST_PROSE = 500;
const SHORT_SCRIPT = /<script\b[^<>]{0,200}>([^<]{1,500})<\/script/gi;
const LEAVES = /\blocation(?:\.href)?\s{0,5}(?:=|\.(?:replace|assign)\()\s{0,5}["'`]([^"'`]{1,400})/;
/** Such a script may leave only for a guest, or after a click. */
const CONDITION = /\b(if|catch|then|function\s+\w+)\b|click|&&|\|\|/;

/** Where a page that has little to say sends its visitor, by a Refresh or a script. */
export function forwardingOf(document: Document): string | undefined {
  const { text } = document;
  if (text.length > MOST_LENGTH || !/refresh|location/i.test(text) || proseOf(text).length >= MOST_PROSE)
    return undefined;
  // A long wait is a session's time limit.
  const waits = /content=["']?\s{0,5}(\d{3,}|[3-9]\d)\s{0,5}[;,]/i.test(text);
  const refresh = document.details.find(({ tag, malformed }) => tag === 'meta' && !malformed)?.url;
  const scripts = [...text.matchAll(SHORT_SCRIPT)].map(([, code]) => code).filter((code) => !CONDITION.test(code));
  const href = (waits ? undefined : refresh) ?? scripts.map((code) => LEAVES.exec(code)?.[1]).find(Boolean);
  const target = href === undefined ? undefined : document.target(href);
  return target?.origin ? target.url.split('#')[0] : undefined;
}
