import { parse } from 'parse5';
import { adapter } from 'parse5-htmlparser2-tree-adapter';

export const referenceTree = (html) => parse(html, { scriptingEnabled: false, treeAdapter: adapter });

const OWN_FIELDS = ['type', 'name', 'namespace', 'data', 'attributes', 'x-mode', 'x-name', 'x-publicId', 'x-systemId'];

/** A line for each node, with all that it holds and whether its links agree with its place. */
export function outline(root) {
  const lines = [];
  const waiting = [[root, 0, true]];
  while (waiting.length > 0) {
    const [node, depth, isLinked] = waiting.pop();
    lines.push(JSON.stringify([depth, isLinked, ...OWN_FIELDS.map((field) => node[field])]));
    const children = node.children ?? [];
    for (let index = children.length - 1; index >= 0; index--) {
      const { parent, prev, next } = children[index];
      const fits = parent === node && prev === (children[index - 1] ?? null) && next === (children[index + 1] ?? null);
      waiting.push([children[index], depth + 1, fits]);
    }
  }
  return lines;
}

/** Undefined where the trees are the same. */
export function firstDifference(tree, reference) {
  const [found, wanted] = [outline(tree), outline(reference)];
  const index = [...wanted, undefined].findIndex((line, at) => line !== found[at]);
  return index < 0 ? undefined : { index, found: found[index], wanted: wanted[index] };
}
