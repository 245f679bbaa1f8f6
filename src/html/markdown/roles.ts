// What an element stands for, where its name alone does not say.

import type { AnyNode, Element } from 'domhandler';
import { isElement } from '../select/tree.js';
import { SEPARATE } from '../select/visibleText.js';
import { classOf } from './furniture.js';
import { Hint, hasHint } from './hints.js';

const isBlank = (node: AnyNode): boolean => !isElement(node) && (node.type !== 'text' || node.data.trim() === '');
const isNamed = (node: AnyNode | null, name: string): node is Element =>
  node !== null && isElement(node) && node.name === name;

export const isBlockName = (name: string): boolean => SEPARATE.has(name) && name !== 'br' && name !== 'button';

/** Whether a `<code>` outside a `<pre>` is meant as a block. */
export function isListing({ attribs, children }: Element): boolean {
  if (attribs.style && /white-space:\s*pre|display:\s*block/.test(attribs.style)) {
    return children.some((child) => child.type === 'text' && child.data.includes('\n'));
  }
  return children.some(
    (child) => isElement(child) && (child.name === 'br' || child.name === 'div' || child.name === 'ul'),
  );
}

/** A box such as "Note" or "Warning". */
export function isNote(element: Element): boolean {
  if (!hasHint(element, Hint.NOTE | Hint.DOCBOOK_NOTE)) return false;
  if (hasHint(element, Hint.NOTE) || element.name === 'details') return true;
  return element.children.find(isElement)?.attribs.class === 'title';
}

export const isTitleOfNote = (element: Element): boolean => hasHint(element, Hint.NOTE_TITLE);

/** Sphinx sets a signature in the type of code by its style sheet alone. */
export const isSignature = (term: Element): boolean => hasHint(term, Hint.SIGNATURE);

/** A `<dl>` that defines nothing and only nests its terms, as DocBook's tables of contents do. */
export function isListOfTerms({ children }: Element): boolean {
  const onlyNests = (node: AnyNode): boolean =>
    isNamed(node, 'dd') && node.children.every((child) => isBlank(child) || isNamed(child, 'dl'));
  return children.every((child) => isBlank(child) || (isNamed(child, 'dt') && !isSignature(child)) || onlyNests(child));
}

/** The tag that a style or a utility class stands for, where that changes what a text says. */
export function tagByStyle(element: Element): string | undefined {
  const { style } = element.attribs;
  if (style !== undefined) {
    if (style.includes('line-through')) return 'del';
    const shift = /vertical-align\s*:\s*(sup|sub)/.exec(style)?.[1];
    if (shift) return shift;
  }
  return hasHint(element, Hint.STRUCK) ? 'del' : undefined;
}

/** The text at one end of an element, if it lies near the top. */
function edgeText(element: Element, end: 0 | -1): string {
  let node: AnyNode | undefined = element;
  for (let left = 3; left > 0 && node && isElement(node); left--) node = node.children.at(end);
  return node?.type === 'text' ? node.data : '';
}

/**
 * Whether a style sheet must be what parts a `<span>` from the one that it touches, since they are fields of different
 * classes and would else make one number or word: `19` and `99`, or `Price` and `Free`.
 */
export function standsApart(span: Element): boolean {
  const { prev, parent } = span;
  if (!isNamed(prev, 'span')) return false;
  if (isNamed(parent, 'button')) return true;
  if (classOf(prev) === classOf(span)) return false;
  const [before, after] = [edgeText(prev, -1), edgeText(span, 0)];
  if (/^\D{0,3}[\d,.]{0,12}\d$/.test(before) && /^\d+$/.test(after)) return true;
  return !isNamed(parent, 'p') && /^(?:[\p{Ll}\d][\p{Lu}$€£]|\d\d)/u.test(before.slice(-1) + after.slice(0, 1));
}
