// The exports of the outline's module: `OutlineExports` in ../outline.ts.
export { allocate, allocateSource, defineNames, setSeed } from '../../links/assembly/core';
export { readOutline } from './outline';
