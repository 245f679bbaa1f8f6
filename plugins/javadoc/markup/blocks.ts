// From javadoc 7 on, a signature is followed by `div` blocks and then by `dl` notes.
import { UnreadableError } from '../UnreadableError.js';
import type { Entry } from './Markup.js';
import { DEPRECATED_WORDS, readNotes } from './notes.js';

const BLOCK_START = /\s*<div class="([\w-]+)"[^<>]*>/y;
const DIV_TAG = /<\/?div\b/gi;
const AFTER_BLOCK = /<\/div>\s*(?:<div class="|<dl[ >]|<br>|<\/(?:li|section)>|$)/y;
const BLOCK_END = '</div>';

// 8 and later mark their labels with a class; 7 only prints them in bold.
const DEPRECATED_LABEL = new RegExp(
  '^<span class="deprecated-?label">[^<]*</span>|' +
    `^<(?:span class="strong"|strong)>${DEPRECATED_WORDS}</\\w+>(?:&nbsp;(?=\\s*(?:<i>|<div|$))|$)`,
  'i',
);
const COPIED_LABEL =
  /^<span class="(?:descfrm|description-from)-?type-?label">|^<strong>[^<]*&nbsp;<code>.*<\/code><\/strong>$/i;

/** Where the block whose content begins at `from` ends. Its prose may leave a `div` open, or close one too many. */
function endOfBlock(html: string, from: number): number {
  let depth = 1;
  DIV_TAG.lastIndex = from;
  while (DIV_TAG.test(html)) {
    const start = DIV_TAG.lastIndex - '</div'.length;
    depth += html[start + 1] === '/' ? -1 : 1;
    AFTER_BLOCK.lastIndex = start;
    if (depth <= 0 && AFTER_BLOCK.test(html)) return start;
  }
  const beforeNotes = html.indexOf(`${BLOCK_END}\n<dl`, from);
  return beforeNotes >= 0 ? beforeNotes : Math.max(from, html.lastIndexOf(BLOCK_END));
}

/** Reads the blocks and notes that `html` begins with. */
export function readBlocks(signature: string, html: string): Entry {
  let description = '';
  let deprecation: string | null = null;
  let position = 0;
  for (;;) {
    BLOCK_START.lastIndex = position;
    const style = BLOCK_START.exec(html)?.[1];
    if (style === undefined) return { signature, description, deprecation, notes: readNotes(html.slice(position)) };
    const start = BLOCK_START.lastIndex;
    const end = endOfBlock(html, start);
    const content = html.slice(start, end);
    const label = DEPRECATED_LABEL.exec(content);
    if (label) deprecation = content.slice(label[0].length);
    else if (style === 'block' && !COPIED_LABEL.test(content)) description += description ? `<p>${content}` : content;
    position = end + BLOCK_END.length;
  }
}

/** Parts the signature that `html` begins with from what follows its `endTag`. */
export function splitSignature(html: string, endTag: string): [signature: string, rest: string] {
  const end = html.indexOf(endTag);
  if (end < 0) throw new UnreadableError('it ends within a signature');
  return [html.slice(0, end), html.slice(end + endTag.length)];
}

/** The first match of a global `pattern` at or after `from`. */
export function find(pattern: RegExp, html: string, from: number): RegExpExecArray | null {
  pattern.lastIndex = from;
  return pattern.exec(html);
}

export function findAll(pattern: RegExp, html: string, from: number): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  for (let match = find(pattern, html, from); match; match = pattern.exec(html)) matches.push(match);
  return matches;
}

export const endOf = (match: RegExpExecArray): number => match.index + match[0].length;
