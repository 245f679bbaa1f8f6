import type { AnyNode, Element, ParentNode } from 'domhandler';

const XHTML = 'http://www.w3.org/1999/xhtml';

export function isElement(node: AnyNode): node is Element {
  return node.type === 'tag' || node.type === 'script' || node.type === 'style';
}

/** The element's name in lower case. Only SVG and XML keep capitals in their names. */
export function nameOf(element: Element): string {
  return element.namespace === XHTML ? element.name : element.name.toLowerCase();
}

/** `name` is in lower case. */
export function attributeOf({ attribs, namespace }: Element, name: string): string | undefined {
  const value = attribs[name];
  if (typeof value === 'string') return value;
  if (namespace === XHTML) return undefined;
  for (const key in attribs) if (key.toLowerCase() === name) return attribs[key];
  return undefined;
}

/** Cheerio puts a fragment between a `<template>` and its content; jsoup does not. */
export function parentOf({ parent }: Element): ParentNode | null {
  return parent?.type === 'root' ? (parent.parent ?? parent) : parent;
}

export function previousElement(element: AnyNode): Element | null {
  let node = element.prev;
  while (node !== null && !isElement(node)) node = node.prev;
  return node;
}

export function nextElement(element: AnyNode): Element | null {
  let node = element.next;
  while (node !== null && !isElement(node)) node = node.next;
  return node;
}

export interface NodeVisitor {
  /** `skip` passes over the node's content and its `tail`. */
  head(node: AnyNode): 'skip' | 'stop' | undefined;
  tail?(node: AnyNode): void;
}

/** Visits `top` and all below it in document order, at any depth. */
export function traverse(top: AnyNode, visitor: NodeVisitor): void {
  let node = top;
  for (;;) {
    const order = visitor.head(node);
    if (order === 'stop') return;
    if (order !== 'skip') {
      const child = (node as Partial<ParentNode>).children?.[0];
      if (child !== undefined) {
        node = child;
        continue;
      }
      visitor.tail?.(node);
    }
    while (node !== top && node.next === null) {
      node = node.parent as ParentNode;
      visitor.tail?.(node);
    }
    if (node === top) return;
    node = node.next as AnyNode;
  }
}
