import type { AnyNode, Element } from 'domhandler';
import { isElement, traverse } from '../select/tree.js';
import { BLOCKS } from './tags.js';

/** Any white space but a lone space, which is most of it and need not be replaced. */
const ODD_SPACE = /\s{2,}|[^\S ]/g;

export function plainText(elements: readonly Element[], omitted: ReadonlySet<AnyNode>): string {
  let text = '';
  const separate = (node: AnyNode): void => {
    if (isElement(node) && BLOCKS.has(node.name)) text += ' ';
  };
  const head = (node: AnyNode): 'skip' | undefined => {
    separate(node);
    if (omitted.has(node)) return 'skip';
    if (node.type === 'text') text += node.data;
    return undefined;
  };
  for (const element of elements) {
    traverse(element, { head, tail: separate });
    text += ' ';
  }
  return text
    .replace(/[\u00ad\u200b\ufeff]/g, '')
    .replace(ODD_SPACE, ' ')
    .trim();
}
