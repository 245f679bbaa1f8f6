// What is left to parse5, which loads when first needed.
import { createRequire } from 'node:module';
import type { Document, Element } from 'domhandler';
import type { Htmlparser2TreeAdapterMap } from 'parse5-htmlparser2-tree-adapter';
import { Limit } from './codes.js';

const require = createRequire(import.meta.url);

/**
 * The most elements beyond one for each character. Formatting elements that are reopened over and over can make many
 * more.
 */
const MOST_EXTRA_ELEMENTS = 100_000;

class TooLarge extends Error {}

let library: typeof import('parse5') | undefined;

function parse5(): typeof import('parse5') {
  library ??= require('parse5') as typeof import('parse5');
  return library;
}

/** Undefined for a tree that is very deep or large, since parse5's time grows with the square of the nesting. */
export function parseWithParse5(html: string): Document | undefined {
  const { adapter } = require('parse5-htmlparser2-tree-adapter') as typeof import('parse5-htmlparser2-tree-adapter');
  let open = 0;
  let left = html.length + MOST_EXTRA_ELEMENTS;
  const treeAdapter = {
    ...adapter,
    onItemPush(): void {
      if (++open > Limit.DEPTH || --left < 0) throw new TooLarge();
    },
    onItemPop(): void {
      open--;
    },
  };
  try {
    // No script runs here, so the content of <noscript> is markup.
    return parse5().parse<Htmlparser2TreeAdapterMap>(html, { scriptingEnabled: false, treeAdapter });
  } catch (error) {
    if (error instanceof TooLarge) return undefined;
    throw error;
  }
}

/** Gives an element of SVG or MathML the capitals and the namespaces of its own language. */
export function adjustForeign(element: Element, isSvg: boolean): void {
  const { foreignContent } = parse5();
  const attrs = Object.entries(element.attribs).map(([name, value]) => ({ name, value }));
  const tag = { tagName: element.name, attrs } as import('parse5').Token.TagToken;
  if (isSvg) {
    foreignContent.adjustTokenSVGTagName(tag);
    foreignContent.adjustTokenSVGAttrs(tag);
  } else foreignContent.adjustTokenMathMLAttrs(tag);
  foreignContent.adjustTokenXMLAttrs(tag);
  const byName = (part: 'value' | 'namespace' | 'prefix'): Record<string, string> =>
    Object.assign(Object.create(null), Object.fromEntries(tag.attrs.map((attr) => [attr.name, attr[part]])));
  element.name = tag.tagName;
  element.attribs = byName('value');
  element['x-attribsNamespace'] = byName('namespace');
  element['x-attribsPrefix'] = byName('prefix');
}
