import { Kind, Label } from '../codes';

export let nodeCount = 0;

export function forgetNodes(): void {
  nodeCount = 0;
}

/** A node of the growing tree. With the heap's own four bytes it takes 32. */
@unmanaged
export class Node {
  label: i32;
  start: i32;
  end: i32;
  parent: Node | null = null;
  first: Node | null = null;
  /** For a first child, this is the last child. */
  previous: Node | null = null;
  next: Node | null = null;

  constructor(label: i32, start: i32, end: i32) {
    this.label = label;
    this.start = start;
    this.end = end;
    nodeCount++;
  }

  @inline
  get kind(): Kind {
    return this.label & Label.KIND;
  }

  @inline
  get name(): i32 {
    return this.label >> Label.NAME_SHIFT;
  }

  @inline
  get isOpen(): bool {
    return (this.label & Label.OPEN) !== 0;
  }

  @inline
  get isText(): bool {
    return this.kind === Kind.TEXT || this.kind === Kind.RAW_TEXT;
  }

  /** The same element, without content. */
  clone(): Node {
    return new Node(this.label & ~Label.OPEN, this.start, this.end);
  }

  append(child: Node): void {
    child.parent = this;
    const first = this.first;
    if (first) {
      const last = changetype<Node>(first.previous);
      last.next = child;
      child.previous = last;
      first.previous = child;
    } else this.first = child.previous = child;
  }

  /** Makes `node` the sibling before this one. */
  precedeWith(node: Node): void {
    const parent = changetype<Node>(this.parent);
    if (parent.first === this) parent.first = node;
    else changetype<Node>(this.previous).next = node;
    node.parent = parent;
    node.previous = this.previous;
    node.next = this;
    this.previous = node;
  }

  detach(): void {
    const parent = this.parent;
    if (!parent) return;
    const next = this.next;
    changetype<Node>(next ? next : parent.first).previous = this.previous;
    if (parent.first === this) parent.first = next;
    else changetype<Node>(this.previous).next = next;
    this.parent = this.previous = this.next = null;
  }

  /** This node must have no children of its own yet. */
  takeChildrenOf(other: Node): void {
    this.first = other.first;
    other.first = null;
    let child = this.first;
    while (child) {
      child.parent = this;
      child = child.next;
    }
  }
}
