import type { AnyNode, Element } from 'domhandler';
import { isElement, traverse } from '../select/tree.js';
import { SEPARATE } from '../select/visibleText.js';
import { fenceFor } from './escape.js';
import { classOf, isFurniture, isHidden, isLineNumber } from './furniture.js';

const LINE_NAME = /(?:^|\s)(?:line|code-line|token-line)(?:\s|$)/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: they would reach the terminal of whoever prints the file
const CONTROLS = /[\0-\x08\x0e-\x1f\x7f-\x9f]/g;

/** A highlighter may give each line an element, which its style sheet makes a block. */
function isLine(element: Element): boolean {
  if (element.name === 'td' || element.name === 'br') return false;
  return SEPARATE.has(element.name) || LINE_NAME.test(classOf(element)) || 'data-line' in element.attribs;
}

/** The text of a block of code with its white space, and without the empty lines at its ends. */
export function codeOf(block: Element, omitted: ReadonlySet<AnyNode>): string {
  const pieces: string[] = [];
  /** A line's element has ended, and no line feed has followed yet. */
  let owesLine = false;
  let lineStart = 0;
  let isHighlighted = false;
  const isAtLineStart = (): boolean => pieces.at(-1)?.endsWith('\n') ?? true;
  const add = (text: string): void => {
    if (text === '') return;
    if (owesLine && !text.startsWith('\n')) pieces.push('\n');
    owesLine = false;
    pieces.push(text);
  };
  traverse(block, {
    head(node: AnyNode): 'skip' | undefined {
      if (node === block) return undefined;
      if (omitted.has(node)) return 'skip';
      if (node.type === 'text' && !isBetweenRows(node)) add(node.data);
      if (!isElement(node)) return undefined;
      if (node.name === 'button' || isFurniture(node) || isHidden(node) || isLineNumber(node)) return 'skip';
      isHighlighted ||= node.name !== 'code';
      if (node.name === 'br') add('\n');
      if (isLine(node)) {
        if (owesLine || (SEPARATE.has(node.name) && !isAtLineStart())) add('\n');
        lineStart = pieces.length;
      }
      return undefined;
    },
    tail(node: AnyNode): void {
      if (node !== block && isElement(node) && isLine(node))
        owesLine ||= !isAtLineStart() || pieces.length === lineStart;
    },
  });
  const code = pieces.join('').replace(/\r\n?/g, '\n').replace(CONTROLS, '');
  // Highlighters indent with no-break spaces, which no compiler takes.
  const lines = (isHighlighted ? code.replaceAll('\u00a0', ' ') : code).split('\n');
  const hasText = (line: string): boolean => line.trim() !== '';
  return lines.slice(Math.max(0, lines.findIndex(hasText)), lines.findLastIndex(hasText) + 1).join('\n');
}

/** The white space that lays out a table's source. */
function isBetweenRows({ parent }: AnyNode): boolean {
  return parent !== null && isElement(parent) && /^(?:table|tbody|tr)$/.test(parent.name);
}

export function codeBlock(code: string, language: string): string {
  const fence = fenceFor(code, 3);
  return `${fence}${language}\n${code}\n${fence}`;
}
