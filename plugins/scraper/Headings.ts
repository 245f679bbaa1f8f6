import type { AnyNode } from 'domhandler';
import { select } from '../../src/index.js';

/** Finds the last match of a selector before an item, such as the heading of its day. */
export class Headings {
  /** By node, so that the items of a long list do not each search all that is before them. */
  readonly #known = new Map<AnyNode, AnyNode | undefined>();

  constructor(private readonly query: string) {}

  above(item: AnyNode): AnyNode | undefined {
    let found: AnyNode | undefined;
    for (let node: AnyNode | null = item; node && !found; node = node.prev ?? node.parent) {
      if (this.#known.has(node)) {
        found = this.#known.get(node);
        break;
      }
      if (node.prev && 'attribs' in node.prev) found = select(node.prev, this.query).at(-1);
    }
    this.#known.set(item, found);
    return found;
  }
}
