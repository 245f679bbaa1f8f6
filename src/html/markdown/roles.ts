// What an element stands for, where its name alone does not say.
import type { AnyNode, Element } from 'domhandler';
import { isElement } from '../select/tree.js';
import { classOf } from './furniture.js';

/** Markdown's limit is nine digits. */
const MOST_START = 99_999_999;
const NOTE = /(?:^|\s)(?:admonition(?:block)?|theme-admonition|markdown-alert|callout|custom-block)(?:\s|$)/;
const DOCBOOK_NOTE = /^(?:note|tip|warning|caution|important)$/;
const NOTE_TITLE = /admonition-title|admonitionHeading|markdown-alert-title|callout-title|custom-block-title/;

const isBlank = (node: AnyNode): boolean => !isElement(node) && (node.type !== 'text' || node.data.trim() === '');
const isNamed = (node: AnyNode | null, name: string): node is Element =>
  node !== null && isElement(node) && node.name === name;

export function startOf({ attribs }: Element): number {
  const start = Number.parseInt(attribs.start, 10);
  return start >= 0 && start <= MOST_START ? start : 1;
}

/** Whether a `<code>` outside a `<pre>` is meant as a block. */
export function isListing({ attribs, children }: Element): boolean {
  if (/white-space:\s*pre|display:\s*block/.test(attribs.style ?? '')) {
    return children.some((child) => child.type === 'text' && child.data.includes('\n'));
  }
  return children.some((child) => isElement(child) && (child.name === 'br' || child.name === 'div'));
}

/** A box such as "Note" or "Warning". */
export function isNote(element: Element): boolean {
  const name = classOf(element);
  if (!DOCBOOK_NOTE.test(name)) return NOTE.test(name);
  return element.children.find(isElement)?.attribs.class === 'title';
}

export const isTitleOfNote = (element: Element): boolean => NOTE_TITLE.test(classOf(element));

/** Sphinx sets a signature in the type of code by its style sheet alone. */
export const isSignature = (term: Element): boolean => /(?:^|\s)sig(?:\s|$)/.test(classOf(term));

/** A `<dl>` that defines nothing and only nests its terms, as DocBook's tables of contents do. */
export function isListOfTerms({ children }: Element): boolean {
  const onlyNests = (node: AnyNode): boolean =>
    isNamed(node, 'dd') && node.children.every((child) => isBlank(child) || isNamed(child, 'dl'));
  return children.every((child) => isBlank(child) || (isNamed(child, 'dt') && !isSignature(child)) || onlyNests(child));
}
