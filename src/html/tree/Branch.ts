import { type ChildNode, Comment, Document, type Element, type ParentNode, type Text } from 'domhandler';
import { Name } from '../links/html/Name.js';
import { Kind } from './codes.js';
import { readDoctype } from './doctype.js';
import type { FlatTree } from './FlatTree.js';
import { LazyElement, LazyText } from './nodes.js';
import { adjustForeign } from './parse5.js';

/** An element whose content is made when `children` is first read: all of it, unless `makeChildren` comes first. */
export class Branch extends LazyElement {
  /** domhandler takes only an own property for children. */
  static readonly #CHILDREN: PropertyDescriptor & ThisType<Branch> = {
    get(): ChildNode[] {
      this.#children ??= contentOf(this.#tree, this.#node, this as unknown as Element);
      return this.#children;
    },
    set(children: ChildNode[]): void {
      this.#children = children;
    },
    enumerable: true,
    configurable: true,
  };

  readonly #tree: FlatTree;
  readonly #node: number;
  #children: ChildNode[] | undefined;

  constructor(tree: FlatTree, node: number) {
    super(tree, node);
    this.#tree = tree;
    this.#node = node;
    Object.defineProperty(this, 'children', Branch.#CHILDREN);
  }

  /** Where the content lies, as long as it is not made, and so cannot have been changed. */
  get unmade(): { tree: FlatTree; node: number } | undefined {
    return this.#children ? undefined : { tree: this.#tree, node: this.#node };
  }

  /** Where the element lies in the page as it was parsed. */
  get origin(): { tree: FlatTree; node: number } {
    return { tree: this.#tree, node: this.#node };
  }

  /** Makes the children, and leaves their own content for later. */
  makeChildren(): void {
    this.#children ??= childrenOf(this.#tree, this.#node, this as unknown as Element);
  }
}

/** The page as it was parsed, unless any of its content has been made, since that may have been changed. */
export function unmadeTreeOf(root: Document): FlatTree | undefined {
  return (root.children.find((node) => node instanceof Branch) as Branch | undefined)?.unmade?.tree;
}

/** Elements that are made and still lack their children, each after its number. */
type Unfilled = (number | Element)[];

function makeElement(tree: FlatTree, node: number, unfilled: Unfilled | undefined): Element {
  const element = (unfilled ? new LazyElement(tree, node) : new Branch(tree, node)) as unknown as Element;
  unfilled?.push(node, element);
  if (tree.kindOf(node) !== Kind.HTML) adjustForeign(element, tree.kindOf(node) === Kind.SVG);
  return element;
}

function makeNode(tree: FlatTree, node: number, unfilled: Unfilled | undefined): ChildNode {
  const kind = tree.kindOf(node);
  if (kind <= Kind.MATH) return makeElement(tree, node, unfilled);
  if (kind <= Kind.RAW_TEXT) return new LazyText(tree, node) as unknown as Text;
  return kind === Kind.COMMENT ? new Comment(tree.commentOf(node)) : readDoctype(tree.sourceOf(node)).node.cloneNode();
}

function listChildren(tree: FlatTree, node: number, parent: ParentNode, unfilled: Unfilled | undefined): ChildNode[] {
  const end = tree.after(node);
  let count = 0;
  for (let child = node + 1; child < end; child = tree.after(child)) if (!tree.isJoined(child)) count++;
  // An array that grows takes room for 17.
  const children = new Array<ChildNode>(count);
  let previous: ChildNode | null = null;
  for (let child = node + 1, index = 0; child < end; child = tree.after(child)) {
    if (tree.isJoined(child)) continue;
    const made = makeNode(tree, child, unfilled);
    made.parent = parent;
    made.prev = previous;
    if (previous) previous.next = made;
    children[index++] = previous = made;
  }
  return children;
}

/** Makes a node's children. Child elements are added to `unfilled` if that is given, and else made as branches. */
export function childrenOf(tree: FlatTree, node: number, parent: ParentNode, unfilled?: Unfilled): ChildNode[] {
  if (tree.nameOf(node) !== Name.TEMPLATE) return listChildren(tree, node, parent, unfilled);
  const fragment = new Document([]);
  fragment.parent = parent;
  fragment.children = listChildren(tree, node, fragment, unfilled);
  return [fragment];
}

function contentOf(tree: FlatTree, node: number, parent: ParentNode): ChildNode[] {
  const unfilled: Unfilled = [];
  const children = childrenOf(tree, node, parent, unfilled);
  while (unfilled.length > 0) {
    const element = unfilled.pop() as Element;
    element.children = childrenOf(tree, unfilled.pop() as number, element, unfilled);
  }
  return children;
}
