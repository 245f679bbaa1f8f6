import { Label, NodeField } from '../codes';
import { Node, nodeCount } from './Node';

const NODE_BYTES = NodeField.COUNT * 4;

/** Lists the nodes in document order, as ../codes.ts lays them out, and returns the list's address. */
export function flatten(document: Node): usize {
  const list = heap.alloc(nodeCount * NODE_BYTES);
  let count = 0;
  let node = document;
  while (true) {
    const address = list + count++ * NODE_BYTES;
    store<i32>(address + NodeField.LABEL * 4, node.label & ~Label.OPEN);
    store<i32>(address + NodeField.START * 4, node.start);
    store<i32>(address + NodeField.END * 4, node.end);
    // The node's `start` is no longer needed, so it now holds the address of the node's entry.
    node.start = i32(address);
    let next = node.first;
    while (!next) {
      store<i32>(usize(node.start) + NodeField.AFTER * 4, count);
      if (node === document) return list;
      next = node.next;
      if (!next) node = changetype<Node>(node.parent);
    }
    node = changetype<Node>(next);
  }
}
