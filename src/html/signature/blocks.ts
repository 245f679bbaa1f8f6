// A page's text as numbers, by which a later run tells what the page has kept, lost and gained.

import { LENGTH_SHIFT } from './codes.js';

/** The collection in which each page stores its `Blocks`. */
export const BLOCKS = '.blocks';

export interface Blocks {
  /** The longest paragraphs, items, cells and images, each once, the shortest first. */
  all: Uint32Array;
  /** The title and the first `h1` headings. */
  names: number[];
}

/** All blocks of a page, in its order, and the length of their text. */
export interface AllBlocks {
  length: number;
  all: Uint32Array;
  names: Uint32Array;
}

const MOST_BLOCKS = 256;

/** In bytes of letters and digits. */
export function lengthOf(block: number): number {
  return block >>> LENGTH_SHIFT;
}

export function totalLength(blocks: number[]): number {
  return blocks.reduce((total, block) => total + lengthOf(block), 0);
}

/** Blocks below this one may have been left out for want of room. */
export function cutoffOf({ all }: Blocks): number {
  return all.length < MOST_BLOCKS ? 0 : all[0];
}

/** The stored form. */
export function recordOf(blocks: AllBlocks): string {
  const all = blocks.all.toSorted();
  let first = all.length;
  for (let at = all.length - 1; at >= 0 && all.length - first < MOST_BLOCKS; at--) {
    if (all[at] !== all[first]) all[--first] = all[at];
  }
  return `{"names":[${blocks.names.join()}],"all":"${Buffer.from(all.buffer, first * 4).toString('base64')}"}`;
}

export function parseBlocks(record: string): Blocks {
  const { names, all }: { names: number[]; all: string } = JSON.parse(record);
  return { names, all: new Uint32Array(Uint8Array.from(Buffer.from(all, 'base64')).buffer) };
}
