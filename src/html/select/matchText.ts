import type { AnyNode, Element, ParentNode } from 'domhandler';
import type { Evaluator } from './Evaluator.js';
import { traverse } from './tree.js';

const textElements = new WeakSet<AnyNode>();

/** `:matchText` */
export const IS_TEXT_ELEMENT: Evaluator = { matches: (_root, element) => textElements.has(element) };

function appendCopy<Kind extends AnyNode>(node: Kind, parent: ParentNode | undefined): Kind {
  const copy = node.cloneNode() as Kind;
  if (!parent) return copy;
  copy.parent = parent;
  copy.prev = parent.children.at(-1) ?? null;
  if (copy.prev) copy.prev.next = copy;
  parent.children.push(copy);
  return copy;
}

/**
 * Copies a tree, and wraps each text directly inside one of `hosts` in an element like its host. jsoup does this to
 * the page itself, but here other plugins read the same tree.
 */
export function withTextElements(
  top: AnyNode,
  hosts: Set<AnyNode | null>,
): { copy: AnyNode; originals: Map<AnyNode, AnyNode> } {
  const originals = new Map<AnyNode, AnyNode>();
  const open: AnyNode[] = [];
  let copy = top;
  traverse(top, {
    head(node: AnyNode): undefined {
      let parent = open.at(-1) as ParentNode | undefined;
      if (node.type === 'text' && hosts.has(node.parent)) {
        parent = appendCopy(node.parent as Element, parent);
        textElements.add(parent);
      }
      const duplicate = appendCopy(node, parent);
      originals.set(duplicate, node);
      open.push(duplicate);
    },
    tail(): void {
      copy = open.pop() as AnyNode;
    },
  });
  return { copy, originals };
}
