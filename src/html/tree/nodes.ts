// domhandler's nodes over a flat tree. Attributes and text become strings when they are first read.
import { type ChildNode, Element, type ParentNode, Text } from 'domhandler';
import { Name } from '../links/html/Name.js';
import type { FlatTree } from './FlatTree.js';

export const NAMESPACES = [
  'http://www.w3.org/1999/xhtml',
  'http://www.w3.org/2000/svg',
  'http://www.w3.org/1998/Math/MathML',
];

/** As `extends`, without the parent's constructor, which wants at once what these classes put off. */
function inherit({ prototype }: { prototype: object }, parent: { prototype: object }): void {
  Object.setPrototypeOf(prototype, parent.prototype);
  Object.assign(prototype, { startIndex: null, endIndex: null });
}

export class LazyText {
  parent: ParentNode | null = null;
  prev: ChildNode | null = null;
  next: ChildNode | null = null;
  type = 'text';
  readonly #tree: FlatTree;
  /** The node's number until the text is read. */
  #data: number | string;

  constructor(tree: FlatTree, node: number) {
    this.#tree = tree;
    this.#data = node;
  }

  get data(): string {
    if (typeof this.#data === 'number') this.#data = this.#tree.textOf(this.#data);
    return this.#data;
  }

  set data(text: string) {
    this.#data = String(text);
  }
}

/** The caller must set `children` after construction. */
export class LazyElement {
  parent: ParentNode | null = null;
  prev: ChildNode | null = null;
  next: ChildNode | null = null;
  type: string;
  name: string;
  namespace: string;
  declare children: ChildNode[];
  readonly #tree: FlatTree;
  /** The node's number until the attributes are read. */
  #attribs: number | Record<string, string>;

  constructor(tree: FlatTree, node: number) {
    const name = tree.nameOf(node);
    this.type = name === Name.SCRIPT ? 'script' : name === Name.STYLE ? 'style' : 'tag';
    this.name = tree.spell(name);
    this.namespace = NAMESPACES[tree.kindOf(node)];
    this.#tree = tree;
    this.#attribs = node;
  }

  get attribs(): Record<string, string> {
    if (typeof this.#attribs === 'number') this.#attribs = this.#tree.attributesOf(this.#attribs);
    return this.#attribs;
  }

  set attribs(values: Record<string, string>) {
    this.#attribs = values;
  }
}

inherit(LazyText, Text);
inherit(LazyElement, Element);
