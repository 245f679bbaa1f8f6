// What every module that reads a document exports: `Exports` in ../Core.ts.
export { defineNames } from './names';
export { setSeed } from './StringSet';
export { allocateSource } from './source';

/** Room that lasts as long as the document. */
export function allocate(length: usize): usize {
  return heap.alloc(length + 16);
}
