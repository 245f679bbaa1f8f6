import { Document } from 'domhandler';
import { childrenOf } from './Branch.js';
import { buildFlatTree } from './buildFlatTree.js';
import { Kind } from './codes.js';
import { readDoctype } from './doctype.js';
import type { FlatTree } from './FlatTree.js';
import { parseWithParse5 } from './parse5.js';

function modeOf(tree: FlatTree): Document['x-mode'] {
  let node = 1;
  while (tree.kindOf(node) === Kind.COMMENT) node++;
  return tree.kindOf(node) === Kind.DOCTYPE ? readDoctype(tree.sourceOf(node)).mode : 'quirks';
}

/** The tree that a browser builds with scripts off. Its nodes read `utf8` later, so that must not change. */
export function parseHtml(utf8: Buffer): Document {
  const tree = buildFlatTree(utf8);
  if (tree) return documentOf(tree);
  const html = utf8.toString();
  return parseWithParse5(html) ?? documentOf(buildFlatTree(Buffer.from(html.replaceAll('\0', '')), true) as FlatTree);
}

function documentOf(tree: FlatTree): Document {
  const document = new Document([]);
  document['x-mode'] = modeOf(tree);
  document.children = childrenOf(tree, 0, document);
  return document;
}
