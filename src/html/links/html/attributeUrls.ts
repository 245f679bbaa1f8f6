import { skipSpaces } from '../../../model/url/ascii.js';
import type { Span } from '../findings.js';

function spanOf(text: string, start: number, end: number): Span {
  return { href: text.slice(start, end), start, end };
}

/** HTML's "parse a srcset attribute", which here forgives a wrong descriptor. */
export function srcsetUrls(srcset: string): Span[] {
  const spans: Span[] = [];
  const candidate = /[^ \t\n\f\r,][^ \t\n\f\r]*/g;
  for (let found = candidate.exec(srcset); found; found = candidate.exec(srcset)) {
    let end = candidate.lastIndex;
    while (srcset[end - 1] === ',') end--;
    spans.push(spanOf(srcset, found.index, end));
    let at = end;
    for (let inParentheses = false; at < srcset.length && (inParentheses || srcset[at] !== ','); at++) {
      if (srcset[at] === '(' || srcset[at] === ')') inParentheses = srcset[at] === '(';
    }
    candidate.lastIndex = at;
  }
  return spans;
}

/** HTML's "shared declarative refresh steps": the URL after the delay, if there is one. */
export function refreshUrls(content: string): Span[] {
  const delay = /^[ \t\n\f\r]*[\d.]+(?=[;, \t\n\f\r])[ \t\n\f\r]*[;,]?/.exec(content);
  if (!delay) return [];
  let start = skipSpaces(content, delay[0].length);
  start += /^url[ \t\n\f\r]*=[ \t\n\f\r]*/i.exec(content.slice(start))?.[0].length ?? 0;
  let end = content.length;
  if (content[start] === '"' || content[start] === "'") {
    const closing = content.indexOf(content[start], start + 1);
    start++;
    if (closing >= 0) end = closing;
  }
  return start < end ? [spanOf(content, start, end)] : [];
}

/** The `href` of an `<?xml-stylesheet?>` instruction. */
export function styleSheetUrls(instruction: string): Span[] {
  const found = instruction.startsWith('<?xml-stylesheet') && /\shref\s*=\s*(["'])(.*?)\1/ds.exec(instruction);
  const range = found ? found.indices?.[2] : undefined;
  return range ? [spanOf(instruction, ...range)] : [];
}
