// What generators put around a text for a reader to click or count by.

import type { AnyNode, Element } from 'domhandler';
import { isElement, nextElement, previousElement } from '../select/tree.js';
import { isUnseen, words } from '../select/visibleText.js';
import { Hint, hasHint } from './hints.js';

const CONTROLS =
  words(`audio canvas clipboard-copy datalist iframe input noembed noframes rp script select style svg template
  textarea title video`);
const COPY_LABEL = /^(?:copy(?: code| to clipboard)?|copied!?)*$/i;
const PERMALINK_SIGN = /^(?:[\s#¶§↩⚓🔗∞\p{Cf}\p{Co}]|\ufe0e|\ufe0f|permalink)*$/iu;
/** A highlighter that writes no classes sets its line numbers apart by their style. */
const GUTTER_STYLE = /user-select\s*:\s*none|padding-right|margin-right/i;
/** How deep a label or a column of numbers is looked for, so that nested candidates cost no more than the page. */
const LABEL_DEPTH = 5;

/** Whether `accepts` holds for each text in the node. */
function holdsOnly(node: AnyNode, accepts: (text: string) => boolean, depth: number = LABEL_DEPTH): boolean {
  if (node.type === 'text') return accepts(node.data);
  if (!isElement(node) || node.name === 'svg' || isUnseen(node)) return true;
  return depth > 0 && node.name !== 'img' && node.children.every((child) => holdsOnly(child, accepts, depth - 1));
}

export const classOf = (element: Element): string => element.attribs.class ?? '';

export const holdsOnlyNumbers = (element: Element): boolean => holdsOnly(element, (text) => !/[^\d\s.:]/.test(text));

/** For an element inside a block of code. */
export function isLineNumber(element: Element): boolean {
  if (element.name === 'tr' || element.name === 'code') return false;
  const { style } = element.attribs;
  const isMarked = hasHint(element, Hint.GUTTER) || (style !== undefined && GUTTER_STYLE.test(style));
  return isMarked && holdsOnlyNumbers(element);
}

const isSign = (text: string): boolean => text.length < 40 && PERMALINK_SIGN.test(text);
const isLabel = (text: string): boolean =>
  isSign(text) || /^\s*(?:link|anchor|section titled|direct link)\b/i.test(text);

/** For a link to the page itself. */
export function isPermalink(link: Element): boolean {
  return holdsOnly(link, hasHint(link, Hint.PERMALINK) && link.prev !== null ? isLabel : isSign);
}

function isCopyButton(element: Element): boolean {
  if (element.name !== 'button' && !hasHint(element, Hint.COPY)) return false;
  return holdsOnly(element, (text) => text.length < 200 && COPY_LABEL.test(text.trim()));
}

/** The name of the language, or the line numbers, beside a block of code. */
function isCodeLabel(element: Element): boolean {
  if (!hasHint(element, Hint.GUTTER | Hint.CODE_LABEL) && !(element.attribs.style && element.attribs.class))
    return false;
  if (nextElement(element)?.name !== 'pre' && previousElement(element)?.name !== 'pre') return false;
  return (
    isLineNumber(element) ||
    (element.name !== 'pre' && hasHint(element, Hint.CODE_LABEL) && holdsOnly(element, (text) => text.length < 30))
  );
}

/** Whether an element is no part of the text, wherever it stands. */
export const isFurniture = (element: Element): boolean =>
  CONTROLS.has(element.name) || isCopyButton(element) || isCodeLabel(element);

export const isNavigation = ({ name, attribs }: Element): boolean => name === 'nav' || attribs.role === 'navigation';

/** Content that a click or a search would reveal does not count as hidden. */
export function isHidden(element: Element): boolean {
  const { role, hidden } = element.attribs;
  return isUnseen(element) && hidden !== 'until-found' && role !== 'tabpanel';
}
