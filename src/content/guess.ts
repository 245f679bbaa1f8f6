import type { AnyNode, Document, Element } from 'domhandler';
import { select } from '../select/index.js';
import { isElement, traverse } from '../select/tree.js';
import { UNREAD, words } from './tags.js';

const LANDMARKS = words('aside button dialog footer nav');
const NAMED = /(?:^|[\s_-])(?:nav|navbar|navigation|menu|breadcrumbs?|footer|cookie|share|related)(?:$|\s)/i;

export function guessContent(
  root: Document | Element,
  selected: Element[],
): { elements: Element[]; omitted: Set<AnyNode> } {
  const guessed = selected.length === 0;
  const wanted = new Set(guessed ? select(root, 'main, [role=main]') : selected);
  if (wanted.size === 0) for (const body of select(root, 'body')) wanted.add(body);
  const elements: Element[] = [];
  const omitted = new Set<AnyNode>();
  traverse(root, {
    head(node: AnyNode): 'skip' | undefined {
      if (!isElement(node) || !wanted.has(node)) return undefined;
      elements.push(node);
      return 'skip';
    },
  });
  for (const top of elements) {
    traverse(top, {
      head(node: AnyNode): 'skip' | undefined {
        if (node === top || !isElement(node)) return undefined;
        const isChrome = guessed && (LANDMARKS.has(node.name) || NAMED.test(node.attribs.class ?? ''));
        if (!isChrome && !UNREAD.has(node.name) && node.attribs.hidden === undefined) return undefined;
        omitted.add(node);
        return 'skip';
      },
    });
  }
  return { elements, omitted };
}
