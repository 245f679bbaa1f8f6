import type { AnyNode, Element } from 'domhandler';
import { interned } from '../../model/interned.js';
import { isElement, nameOf, traverse } from './tree.js';

export const words = (list: string): Set<string> => new Set(list.trim().split(/\s+/).map(interned));

/** A browser starts a new line or cell at each of these. */
export const SEPARATE =
  words(`address article aside blockquote br button caption center dd details dialog div dl dt fieldset
  figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol option p pre search
  section summary table td th tr ul`);
const UNSEEN = words('datalist head iframe noembed noframes rp script style template');
const HIDING_STYLE = /(?:^|;)\s*(?:display\s*:\s*none|visibility\s*:\s*hidden)/i;

export function isUnseen(element: Element): boolean {
  const { hidden, style } = element.attribs;
  const isTooltip = element.name === 'title' && element.namespace?.endsWith('/svg') === true;
  return (
    UNSEEN.has(nameOf(element)) ||
    isTooltip ||
    hidden !== undefined ||
    (style !== undefined && HIDING_STYLE.test(style))
  );
}

/**
 * A node's text as a person sees it, on one line: blocks are set apart, white space is collapsed, and scripts and
 * hidden parts are left out. The node itself is read even if it is hidden.
 */
export function textOf(top: AnyNode): string {
  let text = '';
  const separate = (node: AnyNode): void => {
    if (isElement(node) && SEPARATE.has(nameOf(node))) text += ' ';
  };
  traverse(top, {
    head(node: AnyNode): 'skip' | undefined {
      if (node.type === 'text') text += node.data;
      else if (node !== top && isElement(node) && isUnseen(node)) return 'skip';
      separate(node);
      return undefined;
    },
    tail: separate,
  });
  return text
    .replace(/[\u00ad\u200b\ufeff]/g, '')
    .replace(/\s+/g, ' ')
    .trim();
}
