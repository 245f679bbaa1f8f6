// The exports of the tree builder's module: `BuilderExports` in ../buildFlatTree.ts.
import { otherNames } from '../../links/assembly/names';
import { kept } from './attributes';
import { buildDocument } from './builder';
import { flatten } from './flatten';

export { allocate, allocateSource, defineNames, setSeed } from '../../links/assembly/core';

/** Returns the address of the nodes, or 0 where the document is declined. */
export function buildTree(insists: bool): usize {
  const document = buildDocument(insists);
  return document ? flatten(document) : 0;
}

export function attributesStart(): usize {
  return kept.start;
}

export function attributesEnd(): usize {
  return kept.end;
}

export function otherNameCount(): i32 {
  return otherNames().count;
}

/** The names lie end to end, so this also tells where the last one ends. */
export function otherNameStart(index: i32): usize {
  return otherNames().startOf(index);
}
