import type { AnyNode, Element } from 'domhandler';
import { isElement, traverse } from '../select/tree.js';
import { BLOCKS } from './tags.js';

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
    .replace(/\s+/g, ' ')
    .trim();
}
