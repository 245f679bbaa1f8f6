// The exports of the blocks' module: `BlockExports` in ../blocks.ts.
export { allocate, allocateSource, defineNames, setSeed } from '../../links/assembly/core';
export { readBlocks } from './blocks';
