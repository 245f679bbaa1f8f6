import type { ChildNode, ParentNode } from 'domhandler';

/** Makes `children` the parent's, in place of those that it has. */
export function adopt<Parent extends ParentNode>(parent: Parent, children: ChildNode[]): Parent {
  parent.children = children;
  children.forEach((child, index) => {
    child.parent = parent;
    child.prev = children[index - 1] ?? null;
    child.next = children[index + 1] ?? null;
  });
  return parent;
}
