import type { AnyNode, ChildNode, Document, Element, ParentNode } from 'domhandler';
import { isElement, traverse } from '../select/tree.js';
import { adopt } from './adopt.js';

const isShadowRoot = (node: AnyNode): node is Element =>
  isElement(node) &&
  node.name === 'template' &&
  /^(?:open|closed)$/i.test(node.attribs.shadowrootmode ?? node.attribs.shadowroot ?? '');

/** The slots of one shadow root, and not those of the roots inside it. Of several with one name, the first counts. */
function slotsIn(content: ParentNode): Map<string, Element> {
  const slots = new Map<string, Element>();
  traverse(content, {
    head(node: AnyNode): 'skip' | undefined {
      if (!isElement(node)) return undefined;
      const name = node.attribs.name ?? '';
      if (node.name === 'slot' && !slots.has(name)) slots.set(name, node);
      return node.name === 'template' ? 'skip' : undefined;
    },
  });
  return slots;
}

function attach(host: Element, template: Element): void {
  const content = template.children[0] as ParentNode;
  const slots = slotsIn(content);
  const assigned = new Map<Element, ChildNode[]>();
  const unshown: Element[] = [];
  for (const child of host.children) {
    if (child === template || child.type === 'comment') continue;
    const slot = slots.get(isElement(child) ? (child.attribs.slot ?? '') : '');
    if (slot) assigned.get(slot)?.push(child) ?? assigned.set(slot, [child]);
    else if (isElement(child)) unshown.push(child);
  }
  for (const [slot, children] of assigned) adopt(slot, children);
  for (const child of unshown) child.attribs.hidden = '';
  adopt(host, [...content.children, ...unshown]);
}

/** Puts each declared shadow root's content in its host, and the host's children in their slots. The rest is hidden. */
export function placeShadowRoots(root: Document): void {
  traverse(root, {
    head(node: AnyNode): undefined {
      const template = isElement(node) ? node.children.find(isShadowRoot) : undefined;
      if (template?.children[0]?.type === 'root') attach(node as Element, template);
    },
  });
}
