// A copy of a page's tree with only what its Markdown depends on. It has about a third of the nodes, and all have one
// shape, so that finding and writing the content take a fraction of the time. It must keep all that the guess and
// the converter read.
import type { Document } from 'domhandler';
import { interned } from '../../model/interned.js';
import { Role, readNames } from '../content/roles.js';
import { Name } from '../links/html/Name.js';
import { SPELLINGS } from '../links/html/spellings.js';
import { resolverOf, setResolver } from '../select/absoluteUrl.js';
import { words } from '../select/visibleText.js';
import { unmadeTreeOf } from '../tree/Branch.js';
import { AttributeField, Kind } from '../tree/codes.js';
import type { FlatTree } from '../tree/FlatTree.js';
import { NAMESPACES } from '../tree/nodes.js';
import { Hint, hintsIn } from './hints.js';
import { isBlockName } from './roles.js';

const byName = (test: (name: string) => boolean): boolean[] => SPELLINGS.map(test);
const IS_BLOCK = byName(isBlockName);
/** In code, these only highlight. */
const HIGHLIGHTS = byName((name) => /^(?:span|b|i|em|strong)$/.test(name));
/** In these, a `<span>` is a part of a line, and no field that the guess might judge by itself. */
const LINES = words('a b dt em h1 h2 h3 h4 h5 h6 i p strong');
const ONLY_COLOURS = /^(?:\s*(?:color|font-weight|font-style|--[\w-]+)\s*:[^;]*(?:;|$))*$/;
const LONGEST_NAMES = 1000;
const REMEMBERED_NAMES = 10_000;

/** The common attributes are always there, so that reading them is quick. */
class Attributes {
  class: string | undefined = undefined;
  id: string | undefined = undefined;
  href: string | undefined = undefined;
  title: string | undefined = undefined;
  [name: string]: unknown;
}

const NO_ATTRIBUTES = new Attributes();
/** The `data` of an element that is a block. */
const BLOCK = 'block';
const NO_CHILDREN: LeanNode[] = [];

class LeanNode {
  children = NO_CHILDREN;
  prev: LeanNode | null = null;
  next: LeanNode | null = null;

  constructor(
    readonly type: string,
    readonly name: string,
    readonly namespace: string,
    readonly attribs: Attributes,
    public data: string,
    readonly parent: LeanNode | null,
  ) {}
}

/** A class list, as it is known from the site's other pages. */
interface Classes {
  /** Those of an element that has no others. */
  attribs: Attributes;
  hints: Hint;
  role: Role;
}

const known = new Map<string, Classes>();
const NO_CLASSES: Classes = { attribs: NO_ATTRIBUTES, hints: Hint.NONE, role: Role.NONE };

function classesOf(names: string): Classes {
  let classes = known.get(names);
  if (classes) return classes;
  const attribs = new Attributes();
  const own = interned(names);
  attribs.class = own;
  classes = { attribs, hints: hintsIn(own), role: readNames(own).role };
  if (known.size >= REMEMBERED_NAMES) known.clear();
  if (own.length <= LONGEST_NAMES) known.set(own, classes);
  return classes;
}

/** Where a node stands. */
enum Within {
  TEXT,
  CODE,
  /** A block of code before its first element, which stays, since it tells that the code is highlighted. */
  NEW_BLOCK,
}

class Copier {
  /** The open elements, each with its end in the flat tree and with what it lies within. */
  readonly #open: LeanNode[] = [];
  readonly #ends: number[] = [];
  readonly #withins: Within[] = [];
  #parent = new LeanNode('root', '', '', NO_ATTRIBUTES, '', null);
  #end: number;
  #within = Within.TEXT;
  /** The last child of the parent. */
  #last: LeanNode | null = null;
  #isAfterBlock = false;

  constructor(private readonly tree: FlatTree) {
    this.#end = tree.after(0);
  }

  copy(): LeanNode {
    const { tree } = this;
    const root = this.#parent;
    for (let node = 1, count = tree.after(0); node < count; ) {
      while (node >= this.#end) this.#close();
      const kind = tree.kindOf(node);
      if (kind <= Kind.MATH) node = this.#element(node, kind);
      else if (kind <= Kind.RAW_TEXT) this.#text(node++);
      else node++;
    }
    return root;
  }

  #close(): void {
    this.#last = this.#parent;
    this.#isAfterBlock = this.#last.data === BLOCK;
    this.#parent = this.#open.pop() as LeanNode;
    this.#end = this.#ends.pop() as number;
    this.#within = this.#withins.pop() as Within;
  }

  #add(node: LeanNode): void {
    const last = this.#last;
    if (last === null) this.#parent.children = [node];
    else {
      this.#parent.children.push(node);
      node.prev = last;
      last.next = node;
    }
    this.#last = node;
    this.#isAfterBlock = false;
  }

  #text(node: number): void {
    const { tree } = this;
    const touchesBlock = this.#isAfterBlock || (node + 1 < this.#end && IS_BLOCK[tree.nameOf(node + 1)] === true);
    if (touchesBlock && this.#within === Within.TEXT && tree.isBlank(node)) return;
    const text = tree.textSlice(node);
    if (this.#last !== null && this.#last.type === 'text') this.#last.data += text;
    else this.#add(new LeanNode('text', '', '', NO_ATTRIBUTES, text, this.#parent));
  }

  /** Returns the next node to copy. */
  #element(node: number, kind: Kind): number {
    const { tree } = this;
    const name = tree.nameOf(node);
    const [start, end] = [tree.startOf(node), tree.endOf(node)];
    const hasClass = end > start && tree.attributeName(start) === Name.CLASS;
    const classes = hasClass ? classesOf(tree.attributeSlice(start)) : NO_CLASSES;
    const others = hasClass ? start + AttributeField.COUNT : start;
    if (HIGHLIGHTS[name] === true && classes.hints === Hint.NONE && this.#saysNothing(node, classes.role, others))
      return node + 1;

    const attribs = others === end ? classes.attribs : this.#attributes(classes.attribs.class, others, end);
    const type = name === Name.SCRIPT ? 'script' : 'tag';
    const element = new LeanNode(
      type,
      tree.spell(name),
      NAMESPACES[kind],
      attribs,
      IS_BLOCK[name] ? BLOCK : '',
      this.#parent,
    );
    this.#add(element);
    if (this.#within === Within.NEW_BLOCK && name !== Name.CODE) this.#within = Within.CODE;
    if (name === Name.STYLE || name === Name.TEMPLATE || (name === Name.SCRIPT && !attribs.type))
      return tree.after(node);
    this.#open.push(this.#parent);
    this.#ends.push(this.#end);
    this.#withins.push(this.#within);
    this.#parent = element;
    this.#end = tree.after(node);
    this.#last = null;
    if (name === Name.PRE || (name === Name.CODE && (this.#within === Within.NEW_BLOCK || this.#isListing(node))))
      this.#within = Within.NEW_BLOCK;
    else if (name === Name.CODE || (name === Name.DT && classes.hints & Hint.SIGNATURE)) this.#within = Within.CODE;
    return node + 1;
  }

  /** A `<code>` of many nodes may be meant as a block. */
  #isListing(node: number): boolean {
    return this.tree.after(node) - node > 4;
  }

  /** Whether an element's content may stand in its place. `others` is where its attributes beside the class start. */
  #saysNothing(node: number, role: Role, others: number): boolean {
    const { tree } = this;
    const count = (tree.endOf(node) - others) / AttributeField.COUNT;
    if (this.#within === Within.CODE) {
      if (role & Role.HIDDEN || count > 1) return false;
      return (
        count === 0 || (tree.attributeName(others) === Name.STYLE && ONLY_COLOURS.test(tree.attributeSlice(others)))
      );
    }
    if (this.#within !== Within.TEXT || count > 0 || role !== Role.NONE || tree.nameOf(node) !== Name.SPAN)
      return false;
    // An empty span may be an icon, and one that touches another a field.
    const after = tree.after(node);
    if (after === node + 1 || !LINES.has(this.#parent.name) || this.#last?.name === 'span') return false;
    return after >= this.#end || tree.nameOf(after) !== Name.SPAN;
  }

  #attributes(names: string | undefined, start: number, end: number): Attributes {
    const { tree } = this;
    let attribs = new Attributes();
    attribs.class = names;
    for (let at = start; at < end; at += AttributeField.COUNT) {
      const name = tree.attributeName(at);
      const value = tree.attributeSlice(at);
      if (name === Name.HREF || name === Name.XLINK$HREF) attribs.href ??= value;
      else if (name === Name.TITLE) attribs.title ??= value;
      else if (name === Name.ID) attribs.id ??= value;
      else if (name === Name.CLASS) attribs.class ??= classesOf(value).attribs.class;
      else {
        // Hash tables all have one shape, while each set of properties would make V8 compile its readers again.
        if (attribs instanceof Attributes) attribs = Object.assign(Object.create(null), attribs);
        attribs[tree.spell(name)] ??= value;
      }
    }
    return attribs;
  }
}

/** Returns `root` itself if any of its nodes has been made. */
export function leanTreeOf(root: Document): Document {
  const tree = unmadeTreeOf(root);
  if (!tree) return root;
  const lean = new Copier(tree).copy() as unknown as Document;
  setResolver(lean, resolverOf(root));
  return lean;
}
