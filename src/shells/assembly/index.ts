// The exports of the outline's core.wasm: `OutlineExports` in ../outline.ts.
export { allocate, allocateSource, defineNames, setSeed } from '../../links/assembly/core';
export { readOutline } from './outline';
