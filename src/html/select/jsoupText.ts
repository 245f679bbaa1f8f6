import type { AnyNode, Element, Text } from 'domhandler';
import type { Root } from './Evaluator.js';
import { isElement, nameOf, traverse } from './tree.js';

export type TextReader = (root: Root, element: Element) => string;

/** The elements that jsoup 1.15 sets apart with a space. */
const BLOCKS = new Set(
  `address article aside audio blockquote body canvas caption center col colgroup dd del details div dl dt fieldset
  figcaption figure footer form frame frameset h1 h2 h3 h4 h5 h6 head header hgroup hr html ins li link main math menu
  meta nav noframes noscript ol p plaintext pre script section style svg table tbody td template tfoot th thead title tr
  ul video`.split(/\s+/),
);
const PREFORMATTED = new Set(['pre', 'plaintext', 'textarea', 'title']);
const PREFORMATTED_REACH = 6;

export function collapseSpace(text: string): string {
  return text.replace(/[\u200b\u00ad]/g, '').replace(/[ \t\n\f\r\u00a0]+/g, ' ');
}

function isData({ parent }: AnyNode): boolean {
  return parent?.type === 'script' || parent?.type === 'style';
}

function isText(node: AnyNode): node is Text {
  return node.type === 'text' && !isData(node);
}

function isPreformatted(text: Text): boolean {
  let node = text.parent;
  for (let level = 0; node !== null && level < PREFORMATTED_REACH; level++, node = node.parent) {
    if (node.type === 'cdata' || (isElement(node) && PREFORMATTED.has(node.name))) return true;
  }
  return false;
}

function isBreak(node: AnyNode): boolean {
  return isElement(node) && nameOf(node) === 'br';
}

function isBlock(node: AnyNode): boolean {
  return isElement(node) && BLOCKS.has(nameOf(node));
}

/** What a node adds to the text around it, before and after its content. */
interface TextRules {
  head(node: AnyNode, afterSpace: boolean): string;
  tail?(node: AnyNode, afterSpace: boolean): string;
}

const NORMAL: TextRules = {
  head(node: AnyNode, afterSpace: boolean): string {
    if (!isText(node)) return !afterSpace && (isBlock(node) || isBreak(node)) ? ' ' : '';
    if (isPreformatted(node)) return node.data;
    const text = collapseSpace(node.data);
    return afterSpace && text.startsWith(' ') ? text.slice(1) : text;
  },
  tail: (node, afterSpace) => (!afterSpace && node.next?.type === 'text' && isBlock(node) ? ' ' : ''),
};

const WHOLE: TextRules = {
  head(node: AnyNode): string {
    if (isText(node)) return node.data;
    return isBreak(node) ? '\n' : '';
  },
};

const DATA: TextRules = {
  head(node: AnyNode): string {
    if (node.type === 'comment') return node.data;
    return node.type === 'text' && (isData(node) || node.parent?.type === 'cdata') ? node.data : '';
  },
};

class TextBuffer {
  text = '';
  afterSpace = true;

  add(piece: string): void {
    if (piece === '') return;
    this.text += piece;
    this.afterSpace = piece.endsWith(' ');
  }
}

interface Span {
  buffer: TextBuffer;
  start: number;
  end: number;
}

function markSpans(top: AnyNode, rules: TextRules, spans: Map<AnyNode, Span>): void {
  const buffer = new TextBuffer();
  const starts: number[] = [];
  traverse(top, {
    head(node: AnyNode): undefined {
      starts.push(buffer.text.length);
      buffer.add(rules.head(node, buffer.afterSpace));
    },
    tail(node: AnyNode): void {
      const start = starts.pop() as number;
      if (isElement(node)) spans.set(node, { buffer, start, end: buffer.text.length });
      buffer.add(rules.tail?.(node, buffer.afterSpace) ?? '');
    },
  });
}

/** One walk serves a whole search: an element's text is a slice of the root's. */
function deepText(rules: TextRules): TextReader {
  return (root, element) => {
    const spans = root.memo<Span>(rules);
    if (spans.size === 0) markSpans(root.node, rules, spans);
    if (!spans.has(element)) markSpans(element, rules, spans);
    const { buffer, start, end } = spans.get(element) as Span;
    return buffer.text.slice(start, end);
  };
}

function shallowText(rules: TextRules): TextReader {
  return (_root, element) => {
    const buffer = new TextBuffer();
    for (const child of element.children) {
      const node = child.type === 'cdata' ? child.children[0] : child;
      if (node && (isText(node) || isBreak(node))) buffer.add(rules.head(node, buffer.afterSpace));
    }
    return buffer.text;
  };
}

function trimmed(read: TextReader): TextReader {
  return (root, element) => read(root, element).trim();
}

/** Each is named after the method of jsoup's `Element` that gives the same text. */
export const text = trimmed(deepText(NORMAL));
export const ownText = trimmed(shallowText(NORMAL));
export const wholeText = deepText(WHOLE);
export const wholeOwnText = shallowText(WHOLE);
export const data = deepText(DATA);
