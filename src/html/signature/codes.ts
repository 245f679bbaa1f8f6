// The numbers that pass between TypeScript and AssemblyScript. Both compile this file, so it imports nothing.

/** A block is one number: its length, its hash, and in the lowest bit whether a menu, sidebar or footer holds it. */
export const LENGTH_SHIFT = 22;
export const IN_LANDMARK = 1;

/** The int32s that `readBlocks` gives: the text's length, and the addresses between which two lists lie. */
export enum Field {
  LENGTH,
  BLOCKS,
  BLOCKS_END,
  NAMES,
  NAMES_END,
}
