import type { AnyNode, Element } from 'domhandler';
import { isElement, type NodeVisitor, traverse } from '../select/tree.js';
import { SEPARATE } from '../select/visibleText.js';
import { type Change, signOfChange, withChanges } from './changedLines.js';
import { isFurniture, isHidden, isLineNumber } from './furniture.js';
import { Hint, hasHint } from './hints.js';

const SCRIPT_SIGNS = { sup: '^', sub: '_' };
const MOST_INDENTS = 20;
// biome-ignore lint/suspicious/noControlCharactersInRegex: they would reach the terminal of whoever prints the file
const CONTROLS = /\r\n?|[\0-\x08\x0e-\x1f\x7f-\x9f]/g;

/** A highlighter may give each line an element, which its style sheet makes a block. */
function isLine(element: Element): boolean {
  if (element.name === 'td' || element.name === 'br') return false;
  return SEPARATE.has(element.name) || hasHint(element, Hint.LINE) || 'data-line' in element.attribs;
}

/** Collects the text of a block of code. */
class CodeReader implements NodeVisitor {
  code = '';
  isHighlighted = false;
  readonly changes: Change[] = [];
  #changed: Element | undefined;
  /** A line's element has ended, and no line feed has followed yet. */
  #owesLine = false;
  #isAtLineStart = true;
  #lineStart = 0;
  /** How many lists are open, which is how a viewer of JSON indents. */
  #lists = 0;

  constructor(
    private readonly block: Element,
    private readonly omitted: ReadonlySet<AnyNode>,
  ) {}

  head(node: AnyNode): 'skip' | undefined {
    if (node === this.block) return undefined;
    if (this.omitted.has(node)) return 'skip';
    if (node.type === 'text' && !isBetweenRows(node)) this.#add(node.data);
    if (!isElement(node)) return undefined;
    const { name } = node;
    if (name === 'button' || isFurniture(node) || isHidden(node) || isLineNumber(node)) return 'skip';
    this.isHighlighted ||= name !== 'code';
    if (name === 'br') this.#add('\n');
    else if (name === 'sup' || name === 'sub') this.#add(SCRIPT_SIGNS[name] + (isOneWord(node) ? '' : '('));
    else if (name === 'ul' && this.block.name === 'code') this.#lists++;
    if (isLine(node)) {
      if (this.#owesLine || (SEPARATE.has(name) && !this.#isAtLineStart)) this.#add('\n');
      this.#lineStart = this.code.length;
    }
    const sign = this.#changed ? undefined : signOfChange(node);
    if (sign) {
      this.#changed = node;
      this.changes.push({ sign, start: this.code.length, end: 0 });
    }
    return undefined;
  }

  tail(node: AnyNode): void {
    if (node === this.block || !isElement(node)) return;
    const { name } = node;
    if (node === this.#changed) {
      this.changes[this.changes.length - 1].end = this.code.length;
      this.#changed = undefined;
    }
    if ((name === 'sup' || name === 'sub') && !isOneWord(node)) this.#add(')');
    else if (name === 'ul' && this.block.name === 'code') this.#lists--;
    if (isLine(node)) this.#owesLine ||= !this.#isAtLineStart || this.code.length === this.#lineStart;
  }

  #add(text: string): void {
    if (text === '') return;
    const breaks = text.startsWith('\n');
    if (this.#owesLine && !breaks) this.code += '\n';
    if (this.#lists > 0 && !breaks && (this.#owesLine || this.#isAtLineStart))
      this.code += '  '.repeat(Math.min(this.#lists, MOST_INDENTS));
    this.#owesLine = false;
    this.code += text;
    this.#isAtLineStart = text.endsWith('\n');
  }
}

function isOneWord({ children: [first, second] }: Element): boolean {
  return !second && first?.type === 'text' && /^-?\w*$/.test(first.data);
}

/** The text of a block of code with its white space, and without the empty lines at its ends. */
export function codeOf(block: Element, omitted: ReadonlySet<AnyNode>): { code: string; isDiff: boolean } {
  const reader = new CodeReader(block, omitted);
  traverse(block, reader);
  const marked = withChanges(reader.code, reader.changes);
  const code = marked.code.replace(CONTROLS, (control) => (control[0] === '\r' ? '\n' : ''));
  // Highlighters indent with no-break spaces, which no compiler takes.
  const spaced = reader.isHighlighted ? code.replaceAll('\u00a0', ' ') : code;
  const [first, last] = [spaced.length - spaced.trimStart().length, spaced.trimEnd().length];
  const end = spaced.indexOf('\n', last);
  const kept = last === 0 ? '' : spaced.slice(spaced.lastIndexOf('\n', first) + 1, end < 0 ? undefined : end);
  return { code: kept, isDiff: marked.isDiff };
}

/** The white space that lays out a table's source. */
function isBetweenRows({ parent }: AnyNode): boolean {
  return (
    parent !== null && isElement(parent) && (parent.name === 'tr' || parent.name === 'tbody' || parent.name === 'table')
  );
}
