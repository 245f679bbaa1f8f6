import type { AnyNode, Element } from 'domhandler';
import { attributeOf, isElement, nameOf, traverse } from './tree.js';

/** Makes a link absolute. Undefined where that cannot be done. */
export type Resolver = (href: string) => string | undefined;

const ABSOLUTE = 'abs:';

/**
 * The key of a tree's resolver on its root. In a WeakMap, a resolver would keep its page alive until a full collection.
 */
const RESOLVER = Symbol('resolver');

type Top = AnyNode & { [RESOLVER]?: Resolver };

export function setResolver(top: AnyNode, resolve: Resolver): void {
  Object.defineProperty(top, RESOLVER, { value: resolve, configurable: true });
}

/** A tree that the caller parsed has no address, but for its `<base>`. */
function baseResolver(top: AnyNode): Resolver {
  let base: string | undefined;
  traverse(top, {
    head(node: AnyNode): 'stop' | undefined {
      if (isElement(node) && nameOf(node) === 'base') base = attributeOf(node, 'href');
      return base === undefined ? undefined : 'stop';
    },
  });
  return (href) => (URL.parse(href, base) ?? URL.parse(href))?.href;
}

export function resolverOf(node: AnyNode): Resolver {
  let top: Top = node;
  while (top.parent !== null) top = top.parent;
  if (!top[RESOLVER]) setResolver(top, baseResolver(top));
  return top[RESOLVER] as Resolver;
}

/** Reads an attribute as jsoup does: `abs:href` is `href` made absolute. `name` is in lower case. */
export function attributeReader(name: string): (element: Element, resolve: Resolver) => string | undefined {
  if (!name.startsWith(ABSOLUTE)) return (element) => attributeOf(element, name);
  return (element, resolve) => {
    const href = attributeOf(element, name.slice(ABSOLUTE.length));
    return href === undefined ? undefined : resolve(href);
  };
}
